// A save holds the data of a battle's parts, the living units, the territory, and the flow fields. Units steer by
// fields that are some ticks old, so those cannot be worked out again, unless they are due anyway.
#include "host/battle/storage/save.hpp"

#include <numeric>

#include "host/battle/memory_check.hpp"
#include "host/battle/storage/format1.hpp"
#include "warfield/maps.hpp"

namespace wf {

Battle detail::restore_battle(const Device& device, const std::string& name, std::string_view bytes) {
  Reader in(Stored::save, name, bytes);
  SavedBattle saved = in.format() == 1 ? format1::read_and_migrate(in) : get<SavedBattle>(in);
  saved.data.scenario.rules.version = in.rules_version();
  try {
    check_saved(saved);
  } catch (const Error& error) {
    in.fail(error.what());
  }

  const Turn turn = Access::state(device)->take_turn();
  check_room(device, saved.data.scenario, saved.units.size());
  const auto state = std::make_shared<BattleState>(device, std::move(saved.data));
  state->units.restore(saved.units, saved.stations, saved.territory);
  state->regiments.restore(saved.units, saved.stations);
  state->scouting.restore(saved.knowledge);
  const std::size_t fields = state->fields.flow_fields().size();
  if (in.format() > 1 && in.count() != fields) in.fail("its flow fields are not those of its factions and groups");
  for (std::size_t place = 0; place < fields; ++place) {
    auto distances = get<Grid<Distance>, u32>(in);
    if (distances.size() != saved.territory.size()) in.fail("a field is not the map's size");
    std::partial_sum(distances.values().begin(), distances.values().end(), distances.values().begin());
    state->fields.restore_flow_field(place, distances);
  }
  in.finish();
  return Access::make<Battle>(state);
}

std::string Battle::save() const {
  const detail::Turn turn = state_->device().take_turn();
  using detail::u32;
  detail::Writer out(detail::Stored::save, scenario().rules.version);
  detail::SavedBattle saved{state().data(), state().units.read_living(), territory()};
  saved.stations = state().units.stations_of(saved.units);
  for (const detail::Plane<std::uint8_t>& plane : state().scouting.planes()) saved.knowledge.push_back(plane.read());
  put(out, saved);
  const auto fields = state().fields.flow_fields();
  detail::put<u32>(out, fields.size());
  for (const detail::Plane<Distance>* field : fields) {
    // Differences between neighbours pack far better than distances.
    Grid<Distance> distances = field->read();
    std::adjacent_difference(distances.values().begin(), distances.values().end(), distances.values().begin());
    detail::put<u32>(out, distances);
  }
  return out.finish();
}

void Battle::save(const std::filesystem::path& file) const { save_file(file, {save()}); }

Battle Battle::restore(const Device& device, std::string_view bytes) {
  return detail::restore_battle(device, "the save", bytes);
}

void Battle::move_to(const Device& device) {
  Battle moved = restore(device, save());
  moved.state_->recording = std::move(state_->recording);
  *this = std::move(moved);
}

Battle Battle::load(const Device& device, const std::filesystem::path& file) {
  return detail::restore_battle(device, file.string(), detail::read_stored(file));
}

}  // namespace wf
