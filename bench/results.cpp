#include "results.hpp"

#include <nlohmann/json.hpp>

namespace wf::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Measurement, job, scene, by, milliseconds, mebibytes, size, stages,
                                                rules, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Results, machine, columns, figures)

std::string as_json(const Results& results) { return nlohmann::json(results).dump(1) + "\n"; }

std::vector<Measurement> parse_measurements(const std::string& json) { return nlohmann::json::parse(json); }

}  // namespace wf::bench
