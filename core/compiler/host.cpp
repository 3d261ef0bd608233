#include "core/compiler/host.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <cstdlib>

namespace phasescape {
namespace {

std::string takeMessage(char* message) {
    std::string text = message;
    LLVMDisposeMessage(message);
    return text;
}

Host findHost() {
    Host found{takeMessage(LLVMGetDefaultTargetTriple()), takeMessage(LLVMGetHostCPUName()),
               takeMessage(LLVMGetHostCPUFeatures())};
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    if (LLVMGetTargetFromTriple(found.triple.c_str(), &found.target, nullptr) != 0)
        throw RunError("LLVM cannot generate code for " + found.triple);

    const bool hasAvx2 = found.has("avx2") && found.has("fma");
    found.width = !hasAvx2 ? 2 : found.has("avx512f") ? 8 : 4;
    const char* setting = std::getenv("PHASESCAPE_INSTRUCTIONS");
    const std::string limit = lowerCase(setting != nullptr ? setting : "");
    if (limit.empty())
        return found;
    if (limit != "sse2" && limit != "avx2" && limit != "avx2-pairs")
        throw RunError("PHASESCAPE_INSTRUCTIONS must be sse2, avx2 or avx2-pairs, not " + inQuotes(setting));
    if (limit == "sse2" ? !found.has("sse2") : !hasAvx2)
        throw RunError("PHASESCAPE_INSTRUCTIONS asks for " + limit + ", which this processor lacks");
    found.processor = "x86-64";
    found.features = limit == "sse2" ? "+sse2" : "+sse2,+avx2,+fma";
    // Vectors of 8 are the code for AVX-512, and LLVM holds each in a pair of narrower registers.
    found.width = limit == "sse2" ? 2 : limit == "avx2" ? 4 : 8;
    return found;
}

} // namespace

bool Host::has(const std::string& feature) const {
    return (features + ",").find("+" + feature + ",") != std::string::npos;
}

const Host& host() {
    static const Host instance = findHost();
    return instance;
}

} // namespace phasescape
