#include "host/c/boundary.hpp"

using namespace wf;
using namespace wf::c;

struct wf_moment {
  std::shared_ptr<const InfluenceSnapshot> it;
};

namespace {

wf_spot spot_of(const std::optional<Spot>& spot) {
  return spot ? wf_spot{to_c(spot->cell), spot->value, spot->way} : wf_spot{{-1, -1}, 0, 0};
}

SpotOptions options_of(const wf_spot_options* options, int32_t wanted) {
  const wf_spot_options asked = checked_options(options, "wf_spot_options");
  return {wanted, asked.apart, asked.lowest};
}

const CostMap* mover_if_given(const wf_costs* costs) { return costs != nullptr ? &costs->it : nullptr; }

SpotOptions options_of(const wf_site_options* options, int32_t wanted) {
  const wf_site_options asked = checked_options(options, "wf_site_options");
  return {.count = wanted,
          .apart = asked.apart,
          .lowest = asked.lowest,
          .footprint = footprint_if_given(asked.footprint).value_or(Size{1, 1}),
          .mask = asked.mask != nullptr ? &layer_of(*asked.mask) : nullptr,
          .mover = mover_if_given(asked.mover)};
}

/// Returns the end of what it wrote.
wf_spot* write(const std::vector<Spot>& found, int32_t wanted, wf_spot* spots) {
  std::fill_n(&WF_GIVEN(spots), wanted, spot_of({}));
  std::ranges::transform(found, spots, spot_of);
  return spots + wanted;
}

template <class Options>
wf_status write_best(const wf_layer* layer, const Options* options, int32_t wanted, wf_spot* spots) {
  return guard([&] { write(best_cells(layer_of(WF_GIVEN(layer)), options_of(options, wanted)), wanted, spots); });
}

template <class Options>
wf_status write_best_within(const wf_layer* layer, const wf_finder* travel, const wf_reach* reaches, size_t count,
                            const Options* options, int32_t wanted, wf_spot* spots) {
  return guard([&] {
    for (const auto& found :
         best_cells(layer_of(WF_GIVEN(layer)), WF_GIVEN(travel).it, array<const TravelRange>(reaches, count, "reaches"),
                    options_of(options, wanted))) {
      spots = write(found, wanted, spots);
    }
  });
}

}  // namespace

wf_status wf_safest_cells(const wf_layer* threat, const wf_finder* travel, const wf_reach* reaches, size_t count,
                          wf_spot* spots) {
  return guard([&] {
    const auto ranges = array<const TravelRange>(reaches, count, "reaches");
    const auto out = array<wf_spot>(spots, count, "spots");
    std::ranges::transform(safest_cells(layer_of(WF_GIVEN(threat)), WF_GIVEN(travel).it, ranges), out.begin(), spot_of);
  });
}

wf_status wf_best_cells(const wf_layer* layer, const wf_spot_options* options, int32_t wanted, wf_spot* spots) {
  return write_best(layer, options, wanted, spots);
}

wf_status wf_best_cells_within(const wf_layer* layer, const wf_finder* travel, const wf_reach* reaches, size_t count,
                               const wf_spot_options* options, int32_t wanted, wf_spot* spots) {
  return write_best_within(layer, travel, reaches, count, options, wanted, spots);
}

wf_status wf_best_sites(const wf_layer* layer, const wf_site_options* options, int32_t wanted, wf_spot* spots) {
  return write_best(layer, options, wanted, spots);
}

wf_status wf_best_sites_within(const wf_layer* layer, const wf_finder* travel, const wf_reach* reaches, size_t count,
                               const wf_site_options* options, int32_t wanted, wf_spot* spots) {
  return write_best_within(layer, travel, reaches, count, options, wanted, spots);
}

wf_status wf_weak_spots_with(const wf_layer* own, const wf_layer* enemy, const wf_cell* targets, size_t count,
                             const wf_weak_spot_options* options, int32_t wanted, wf_spot* spots) {
  return guard([&] {
    const auto cells = array<const Cell>(targets, count, "targets");
    const wf_weak_spot_options asked = checked_options(options, "wf_weak_spot_options");
    const WeakSpotOptions converted{
        .count = wanted,
        .apart = asked.apart,
        .from = cell_if_given(asked.from),
        .footprints = array<const Size>(asked.footprints, asked.footprint_count, "footprints"),
        .mover = mover_if_given(asked.mover)};
    write(weak_spots(layer_of(WF_GIVEN(own)), layer_of(WF_GIVEN(enemy)), cells, converted), wanted, spots);
  });
}

wf_status wf_weak_spots(const wf_layer* own, const wf_layer* enemy, const wf_cell* targets, size_t count,
                        const wf_cell* from, int32_t apart, int32_t wanted, wf_spot* spots) {
  wf_weak_spot_options options{};
  options.from = from;
  options.apart = apart;
  return wf_weak_spots_with(own, enemy, targets, count, &options, wanted, spots);
}

wf_status wf_moment_create(const wf_layer* const* factions, size_t count, wf_moment** moment) {
  return create(moment, [&] {
    std::vector<std::reference_wrapper<const Layer>> layers;
    for (const wf_layer* layer : array<const wf_layer* const>(factions, count, "factions", kMaxFactions))
      layers.emplace_back(layer_of(given(layer, "a faction's layer")));
    return std::make_shared<const InfluenceSnapshot>(InfluenceSnapshot::Layers(layers));
  });
}

void wf_moment_destroy(wf_moment* moment) { delete moment; }

wf_status wf_moment_influence(const wf_moment* moment, int32_t faction, wf_layer** layer) {
  return create(layer, [&] {
    const auto& owner = WF_GIVEN(moment).it;
    return std::shared_ptr<const Layer>(owner, &owner->influence(faction));
  });
}

wf_status wf_moment_since(const wf_moment* moment, const wf_moment* earlier, wf_shift* shifts, size_t room) {
  return guard([&] {
    std::vector<wf_shift> found;
    for (const InfluenceSnapshot::Shift& shift : WF_GIVEN(moment).it->since(*WF_GIVEN(earlier).it))
      found.push_back({shift.won, shift.lost, shift.held});
    copy_out<wf_shift>(found, shifts, room);
  });
}
