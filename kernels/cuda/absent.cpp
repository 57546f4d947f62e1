// Takes the place of the CUDA back end in a build without the CUDA Toolkit.
#include "kernels/backend.hpp"
#include "warfield/error.hpp"

namespace wf::kernels {

std::unique_ptr<Backend> make_cuda_backend(int /*gpu*/) {
  throw Error("no usable GPU: this build of warfield was made without CUDA", Error::Cause::device);
}

}  // namespace wf::kernels
