#include "agent_input.hpp"

namespace wf::python {
namespace {

/// The members of an array of records, as columns.
AgentColumns columns_of(const Agent* agents) {
  const auto reals = [](const float* first) {
    return DeviceColumn{first, NumberType::float32, sizeof(Agent) / sizeof(float)};
  };
  const auto bytes = [](const void* first) { return DeviceColumn{first, NumberType::uint8, sizeof(Agent)}; };
  return {reals(&agents->position.x), reals(&agents->position.y),   reals(&agents->radius),
          reals(&agents->speed),      reals(&agents->acceleration), reals(&agents->velocity.x),
          reals(&agents->velocity.y), bytes(&agents->priority),     bytes(&agents->team),
          bytes(&agents->flying)};
}

}  // namespace

AgentInput::AgentInput(const PyDevice& device, std::size_t rows, const InputVectors* positions,
                       const AgentKeywords& keywords)
    : rows_(rows) {
  if (positions != nullptr) add_vectors(*positions, "positions", &AgentColumns::x, &AgentColumns::y);
  if (keywords.velocity) {
    add_vectors({device, *keywords.velocity, "velocity"}, "velocity", &AgentColumns::velocity_x,
                &AgentColumns::velocity_y);
  }
  const auto add = [&](const std::optional<ArrayLike>& numbers, const char* name, DeviceColumn AgentColumns::*member) {
    if (numbers) add_reals({device, *numbers, rows, name}, member);
  };
  add(keywords.radius, "radius", &AgentColumns::radius);
  add(keywords.speed, "speed", &AgentColumns::speed);
  add(keywords.acceleration, "acceleration", &AgentColumns::acceleration);
  add(keywords.priority, "priority", &AgentColumns::priority);
  add(keywords.team, "team", &AgentColumns::team);
  add(keywords.flying, "flying", &AgentColumns::flying);
}

void AgentInput::add_vectors(const InputVectors& vectors, const char* name, DeviceColumn AgentColumns::*x,
                             DeviceColumn AgentColumns::*y) {
  if (vectors.size() != 1 && vectors.size() != rows_) {
    throw Error(std::string(name) + " has " + std::to_string(vectors.size()) + " rows, but must be one (x, y) or " +
                std::to_string(rows_));
  }
  if (rows_ == 0) return;
  const std::ptrdiff_t stride = vectors.size() == 1 ? 0 : 2;
  if (vectors.on_gpu) {
    tensors_.push_back(vectors.tensor);
    columns_.push_back({x, {&vectors.on_gpu->data()->x, NumberType::float32, stride}});
    columns_.push_back({y, {&vectors.on_gpu->data()->y, NumberType::float32, stride}});
    return;
  }
  columns_.push_back({x, {nullptr, NumberType::float32, stride}, on_host_.size()});
  columns_.push_back({y, {nullptr, NumberType::float32, stride}, on_host_.size() + 1});
  for (const Vec2 vector : vectors.on_host) on_host_.insert(on_host_.end(), {vector.x, vector.y});
}

void AgentInput::add_reals(const InputReals& reals, DeviceColumn AgentColumns::*member) {
  if (reals.on_gpu) {
    tensors_.push_back(reals.tensor);
    columns_.push_back({member, *reals.on_gpu});
    return;
  }
  columns_.push_back({member, {nullptr, NumberType::float32, reals.on_host.size() == 1 ? 0 : 1}, on_host_.size()});
  on_host_.insert(on_host_.end(), reals.on_host.begin(), reals.on_host.end());
}

DeviceSpan<const Agent> AgentInput::pack(AgentStaging& staging) const {
  staging.numbers.assign(on_host_);
  AgentColumns all = staging.present.size() != 0 ? columns_of(staging.present.span().data()) : AgentColumns{};
  for (const Column& given : columns_) {
    all.*given.member = given.layout;
    if (given.first) (all.*given.member).data = staging.numbers.span().data() + *given.first;
  }
  wf::pack(all, rows_, staging.packed);
  return staging.packed.span();
}

}  // namespace wf::python
