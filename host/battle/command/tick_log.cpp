// The blows and the casualties of the last tick.
#include "host/battle/command/unit_rows.hpp"

namespace wf {
namespace {

/// The places of some records, in the order of the ids that they start with. All are in device memory.
template <class Record>
const std::uint32_t* places_by_id(detail::DeviceState& device, std::span<const Record> records) {
  device.scratch.words.resize(2 * records.size());
  std::uint32_t* const keys = device.scratch.words.data();
  std::uint32_t* const places = keys + records.size();
  const auto* const words = reinterpret_cast<const UnitId*>(records.data());
  device.backend().for_each(records.size(), kernels::RankRecords{words, sizeof(Record) / sizeof *words, keys, places});
  device.backend().sort_by_key(keys, places, records.size());
  return places;
}

template <class Record>
std::vector<Record> read_all(const detail::Buffer<Record>& buffer) {
  std::vector<Record> records(buffer.size());
  buffer.read(records);
  return records;
}

}  // namespace

DeviceSpan<const Blow> Battle::blows_on_device() const {
  const detail::Turn turn = state_->device().take_turn();
  const detail::UnitTable& units = state().units;
  const std::uint32_t* places = places_by_id(state().device(), units.blows());
  detail::Buffer<Blow>& sorted = state().sorted_blows;
  sorted.resize(units.blows().size());
  sorted.backend().for_each(
      sorted.size(), kernels::ListBlows{units.states(), units.id_index(), units.blows().data(), places, sorted.data()});
  return DeviceSpan<const Blow>(sorted.data(), sorted.size());
}

DeviceSpan<const Casualty> Battle::casualties_on_device() const {
  const detail::Turn turn = state_->device().take_turn();
  const std::span<const Casualty> casualties = state().units.casualties();
  const std::uint32_t* places = places_by_id(state().device(), casualties);
  detail::Buffer<Casualty>& sorted = state().sorted_casualties;
  sorted.resize(casualties.size());
  sorted.backend().for_each(sorted.size(), kernels::CopyInOrder<Casualty>{casualties.data(), places, sorted.data()});
  return DeviceSpan<const Casualty>(sorted.data(), sorted.size());
}

std::vector<Blow> Battle::blows() const {
  const detail::Turn turn = state_->device().take_turn();
  std::ignore = blows_on_device();
  return read_all(state().sorted_blows);
}

std::vector<Casualty> Battle::casualties() const {
  const detail::Turn turn = state_->device().take_turn();
  std::ignore = casualties_on_device();
  return read_all(state().sorted_casualties);
}

}  // namespace wf
