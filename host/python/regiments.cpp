// Deploying regiments, and what a battle says of them. The orders to them are in orders.cpp.
#include "battle.hpp"
#include "records.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

void bind_regiment_records(nb::module_& module) {
  using Status = RegimentStatus;
  nb::class_<Status>(module, "RegimentStatus", "A regiment as it was when it was asked for.")
      .def(Record(Member{"name", &Status::name}, Member{"faction", &Status::faction}, Member{"kind", &Status::kind},
                  Member{"condition", &Status::condition, "'awaited', 'steady', 'routing' or 'destroyed'."},
                  Member{"alive", &Status::alive}, Member{"fallen", &Status::fallen}, Member{"kills", &Status::kills},
                  Member{"morale", &Status::morale, "It routs at 0."},
                  Member{"middle", &Status::middle, "The mean of its units' cells, up to three ticks ago."},
                  Member{"facing", &Status::facing, "In degrees, clockwise from north, which is up."},
                  Member{"formation", &Status::formation}, Member{"stance", &Status::stance},
                  Member{"manoeuvre", &Status::manoeuvre, "Of its present order."},
                  Member{"in_contact", &Status::in_contact, "It is fighting hand to hand."},
                  Member{"full_morale", &Status::full_morale, "What it began with."},
                  Member{"width", &Status::width, "Of its formation, in cells, as of when it last formed."},
                  Member{"depth", &Status::depth},
                  Member{"waypoints", &Status::waypoints, "Those that are still to come, of all its orders."},
                  Member{"target", &Status::target, "The index of the regiment that it is attacking, or None."}));
  nb::class_<KindAccount>(module, "KindAccount", "The sums over a faction's regiments of one kind.")
      .def(Record(Member{"faction", &KindAccount::faction}, Member{"kind", &KindAccount::kind},
                  Member{"alive", &KindAccount::alive}, Member{"fallen", &KindAccount::fallen},
                  Member{"kills", &KindAccount::kills}));
  nb::class_<BattleEvent>(module, "BattleEvent", "Something that has happened to a regiment.")
      .def(Record(Member{"tick", &BattleEvent::tick},
                  Member{"type", &BattleEvent::type,
                         "'arrived', 'ordered', 'order_done', 'contact', 'routed', 'rallied' or 'destroyed'."},
                  Member{"regiment", &BattleEvent::regiment, "An index into `regiments()`."},
                  Member{"cell", &BattleEvent::cell, "The regiment's middle."}));
}

Array<int, 2> deploy_on_shape(const ArrayLike& costs, const PyShape& given, std::optional<int> count) {
  const Grid<Cost> map = map_from(costs);
  const Shape shape = shape_from(given);
  return cells_to_numpy(
      without_gil([&] { return std::visit([&](const auto& where) { return deploy(map, where, count); }, shape); }));
}

}  // namespace

void bind_regiments(nb::module_& module, nb::class_<PyBattleView>& view) {
  bind_regiment_records(module);
  module.def("deploy", deploy_on_shape, "map"_a, "shape"_a, "count"_a = nb::none(),
             "The open cells of a shape as rows of (x, y), or `count` of them, evenly spread. The shape is an area\n"
             "(x, y, width, height), a `DeploymentArc`, or a polygon's corners as rows of (x, y).");
  view.def(
          "regiments", [](const PyBattleView& self) { return self.use(&Battle::regiments); },
          "The scenario's regiments, and then those that the battle has mustered.")
      .def(
          "accounts", [](const PyBattleView& self) { return self.use(&Battle::accounts); },
          "The sums over the regiments, by faction and then by kind.")
      .def(
          "events", [](const PyBattleView& self) { return self.use(&Battle::events); },
          "What has happened to the regiments, oldest first. It keeps at least the last 100,000 events.");
}

}  // namespace wf::python
