#pragma once

#include <llvm-c/TargetMachine.h>

#include <string>

namespace phasescape {

/// The processor that code is generated for: this one, or the older kind that `PHASESCAPE_INSTRUCTIONS` names.
/// LLVM does not know every processor by name, so the feature list is what selects the instructions.
struct Host {
    std::string triple;
    std::string processor;
    std::string features;
    LLVMTargetRef target = nullptr;
    std::size_t width = 2; ///< Doubles in a vector.

    bool has(const std::string& feature) const;
};

/// Throws `RunError` if LLVM has no target for it, or if it lacks the instructions that were asked for.
const Host& host();

} // namespace phasescape
