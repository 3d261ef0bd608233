#pragma once

#include "core/expression/expression.hpp"

#include <llvm-c/Types.h>

#include <functional>
#include <vector>

namespace phasescape {

/// Spells the operations of the expression graph in LLVM's instructions, on vectors of one width.
class Instructions {
public:
    Instructions(LLVMModuleRef module, LLVMBuilderRef builder, std::size_t width);

    LLVMTypeRef reals() const { return reals_; }
    LLVMValueRef constant(double value) const;
    LLVMValueRef broadcast(LLVMValueRef scalar) const;
    /// The integers `first`, `first + 1`, ... across the lanes.
    LLVMValueRef countFrom(LLVMValueRef first) const;

    LLVMValueRef apply(Op op, std::vector<LLVMValueRef> arguments) const;
    LLVMValueRef lookup(std::span<const double> entries, LLVMValueRef position) const;
    LLVMValueRef multiplyAdd(LLVMValueRef a, LLVMValueRef b, LLVMValueRef c) const;

    /// `random::draw` on vectors of integers.
    LLVMValueRef draw(LLVMValueRef key, LLVMValueRef index) const;
    /// Random bits as a number in (0, 1].
    LLVMValueRef unitInterval(LLVMValueRef bits) const;

private:
    using Scalar = std::function<LLVMValueRef(const Instructions&, const std::vector<LLVMValueRef>&)>;

    /// For what has no vector form.
    LLVMValueRef laneByLane(const std::vector<LLVMValueRef>& arguments, const Scalar& scalar) const;
    LLVMValueRef truthOf(LLVMValueRef value) const;
    LLVMValueRef dot(const std::vector<LLVMValueRef>& pairs) const;
    LLVMValueRef intrinsic(std::string_view name, std::vector<LLVMValueRef> arguments) const;
    LLVMValueRef callOnHalves(const LibraryFunction& function,
                              const std::vector<LLVMValueRef>& arguments) const;
    LLVMValueRef callLibrary(const LibraryFunction& function, std::vector<LLVMValueRef> arguments) const;

    LLVMModuleRef module_;
    LLVMBuilderRef builder_;
    unsigned width_;
    LLVMTypeRef reals_;
    LLVMTypeRef integer_;
};

} // namespace phasescape
