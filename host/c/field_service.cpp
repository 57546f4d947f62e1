#include "host/c/service.hpp"

using namespace wf;
using namespace wf::c;

struct wf_field_service {
  FieldService it;
  Inbox<FieldResult> inbox{};
};

wf_status wf_field_service_create_with(const wf_costs* costs, const wf_service_options* options,
                                       const wf_flow_options* flow_options, wf_field_service** service) {
  return create(service, [&] {
    return FieldService(WF_GIVEN(costs).it, service_options_of(options), flow_options_of(flow_options));
  });
}

wf_status wf_field_service_create(const wf_costs* costs, const wf_service_options* options,
                                  wf_field_service** service) {
  return wf_field_service_create_with(costs, options, nullptr, service);
}

void wf_field_service_destroy(wf_field_service* service) { delete service; }

wf_status wf_field_service_request(wf_field_service* service, const wf_goal* goals, size_t count,
                                   const wf_field_options* options, uint64_t* ticket) {
  return guard([&] {
    uint64_t& number = WF_GIVEN(ticket);
    number = WF_GIVEN(service).it.request(array<const Goal>(goals, count, "goals"), field_options_of(options));
  });
}

wf_status wf_field_service_cancel(wf_field_service* service, uint64_t ticket) {
  return guard([&] { WF_GIVEN(service).it.cancel(ticket); });
}

wf_status wf_field_service_tick(wf_field_service* service, size_t* waiting) {
  return deliver(service, &FieldService::tick, waiting);
}
wf_status wf_field_service_finish(wf_field_service* service, size_t* waiting) {
  return deliver(service, &FieldService::finish, waiting);
}

wf_status wf_field_service_failed_ticket(const wf_field_service* service, uint64_t* ticket) {
  return guard([&] { WF_GIVEN(ticket) = WF_GIVEN(service).inbox.failed_ticket(); });
}

wf_status wf_field_service_take(wf_field_service* service, uint64_t* ticket, wf_flow** flow) {
  return guard([&] {
    given(flow, "the place for the handle") = nullptr;
    WF_GIVEN(service).inbox.take([&](FieldResult& result) {
      WF_GIVEN(ticket) = result.ticket;
      // The handle is allocated before the field moves, so a lack of memory leaves the result in the inbox.
      *flow = new wf_flow{std::move(result.field)};
    });
  });
}
