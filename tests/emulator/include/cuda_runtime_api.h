// Thrust includes the header of this name wherever the compiler can see one, and then expects the rest of the toolkit.
// This one hides the real one, and takes back Thrust's conclusion.
#pragma once

#undef _CCCL_HAS_CTK
#define _CCCL_HAS_CTK() 0
