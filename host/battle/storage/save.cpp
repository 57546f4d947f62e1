// A save holds the setting, the ledger, the living units by id, the territory, and the flow fields. Units steer by
// fields that are some ticks old, so those cannot be worked out again, unless they are due anyway.
#include "host/battle/storage/save.hpp"

#include <numeric>

#include "host/battle/storage/layout.hpp"
#include "warfield/maps.hpp"

namespace wf {

Battle detail::restore_battle(const Device& device, const std::string& name, std::string_view bytes) {
  Reader in(Stored::save, name, bytes);
  auto setting = get<Scenario>(in);
  auto host = get<HostState>(in);
  const auto soldiers = get<std::vector<UnitState>>(in);
  const auto territory = get<Grid<std::uint8_t>>(in);
  try {
    check_saved(setting, host, soldiers, territory);
  } catch (const Error& error) {
    in.fail(error.what());
  }

  check_room(device, setting, soldiers.size());
  const auto state = std::make_shared<BattleState>(device, std::move(setting), std::move(host));
  state->roster.territory().assign(territory);
  state->enlist(soldiers);
  if (!state->host.fields_due) {
    for (Plane<Distance>* field : state->guidance.fields()) {
      auto distances = get<Grid<Distance>>(in);
      if (distances.size() != territory.size()) in.fail("a field is not the map's size");
      std::partial_sum(distances.values().begin(), distances.values().end(), distances.values().begin());
      field->assign(distances);
    }
  }
  in.finish();
  return Access::make<Battle>(state);
}

std::string Battle::save() const {
  detail::Writer out(detail::Stored::save);
  put(out, state().setting);
  put(out, state().host);
  put(out, state().roster.read_living());
  put(out, territory());
  if (!state().host.fields_due) {
    for (const detail::Plane<Distance>* field : state().guidance.fields()) {
      // Differences between neighbours pack far better than distances.
      Grid<Distance> distances = field->read();
      std::adjacent_difference(distances.values().begin(), distances.values().end(), distances.values().begin());
      put(out, distances);
    }
  }
  return out.finish();
}

void Battle::save(const std::filesystem::path& file) const { save_file(file, {save()}); }

Battle Battle::restore(const Device& device, std::string_view bytes) {
  return detail::restore_battle(device, "the save", bytes);
}

void Battle::move_to(const Device& device) {
  Battle moved = restore(device, save());
  moved.state_->recording = std::move(state().recording);
  *this = std::move(moved);
}

Battle Battle::load(const Device& device, const std::filesystem::path& file) {
  return detail::restore_battle(device, file.string(), detail::read_stored(file));
}

}  // namespace wf
