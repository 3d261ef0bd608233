#include "core/compiler/instructions.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/compiler/bits.hpp"
#include "core/compiler/host.hpp"

#include <dlfcn.h>

#include <bit>
#include <string>

namespace phasescape {
namespace {

/// SLEEF's function for this width, in its fastest form: within 3.5 units in the last place.
void* vectorFunction(std::string_view name, unsigned width) {
    static void* const sleef = dlopen(SLEEF_LIBRARY, RTLD_LAZY);
    // Without a name, SLEEF picks the best that the processor has.
    const char* narrowest = host().has("sse2") && !host().has("sse4.1") ? "sse2" : "";
    const char* instructionSet = width == 4 ? "avx2" : narrowest;
    for (const char* accuracy : {"u35", "u10", "u15", ""}) {
        std::string variant = std::string(accuracy) + instructionSet;
        if (!variant.empty())
            variant.insert(0, "_");
        const std::string symbol = "Sleef_" + std::string(name) + "d" + std::to_string(width) + variant;
        if (void* address = sleef == nullptr ? nullptr : dlsym(sleef, symbol.c_str()))
            return address;
    }
    throw RunError("the vector form of " + std::string(name) + " is missing from " SLEEF_LIBRARY);
}

} // namespace

Instructions::Instructions(LLVMModuleRef module, LLVMBuilderRef builder, std::size_t width)
    : module_(module), builder_(builder), width_(static_cast<unsigned>(width)),
      reals_(LLVMDoubleTypeInContext(LLVMGetModuleContext(module))),
      integer_(LLVMInt64TypeInContext(LLVMGetModuleContext(module))) {
    if (width_ > 1)
        reals_ = LLVMVectorType(reals_, width_);
}

LLVMValueRef Instructions::constant(double value) const {
    return filled(reals_, LLVMConstReal(LLVMDoubleTypeInContext(LLVMGetModuleContext(module_)), value));
}

LLVMValueRef Instructions::broadcast(LLVMValueRef scalar) const {
    if (width_ == 1)
        return scalar;
    LLVMValueRef empty = LLVMGetUndef(LLVMVectorType(LLVMTypeOf(scalar), width_));
    LLVMValueRef first = LLVMBuildInsertElement(builder_, empty, scalar, LLVMConstNull(integer_), "");
    LLVMTypeRef mask = LLVMVectorType(LLVMInt32TypeInContext(LLVMGetModuleContext(module_)), width_);
    return LLVMBuildShuffleVector(builder_, first, empty, LLVMConstNull(mask), "");
}

LLVMValueRef Instructions::countFrom(LLVMValueRef first) const {
    if (width_ == 1)
        return first;
    std::vector<LLVMValueRef> offsets;
    for (unsigned lane = 0; lane < width_; ++lane)
        offsets.push_back(LLVMConstInt(integer_, lane, 0));
    return LLVMBuildAdd(builder_, broadcast(first), LLVMConstVector(offsets.data(), width_), "");
}

LLVMValueRef Instructions::apply(Op op, std::vector<LLVMValueRef> arguments) const {
    LLVMValueRef a = arguments.front();
    LLVMValueRef b = arguments.back();
    const auto compare = [&](LLVMRealPredicate predicate) {
        return LLVMBuildSelect(builder_, LLVMBuildFCmp(builder_, predicate, a, b, ""), constant(1), constant(0),
                               "");
    };
    switch (op) {
    case Op::Add: return LLVMBuildFAdd(builder_, a, b, "");
    case Op::Subtract: return LLVMBuildFSub(builder_, a, b, "");
    case Op::Multiply: return LLVMBuildFMul(builder_, a, b, "");
    case Op::Divide: return LLVMBuildFDiv(builder_, a, b, "");
    case Op::Negate: return LLVMBuildFNeg(builder_, a, "");
    case Op::Less: return compare(LLVMRealOLT);
    case Op::LessEqual: return compare(LLVMRealOLE);
    case Op::Equal: return compare(LLVMRealOEQ);
    case Op::Select: return LLVMBuildSelect(builder_, truthOf(a), arguments[1], b, "");
    case Op::Abs: return intrinsic("llvm.fabs", {a});
    case Op::Sqrt: return intrinsic("llvm.sqrt", {a});
    case Op::Floor: return intrinsic("llvm.floor", {a});
    case Op::Dot: return dot(arguments);
    default: return callLibrary(*libraryFunction(op), std::move(arguments));
    }
}

/// A comparison is used as it is, and not by way of 0 and 1, so that it can become a minimum or a maximum.
LLVMValueRef Instructions::truthOf(LLVMValueRef value) const {
    if (LLVMIsASelectInst(value) != nullptr && LLVMGetOperand(value, 1) == constant(1) &&
        LLVMGetOperand(value, 2) == constant(0))
        return LLVMGetOperand(value, 0);
    return LLVMBuildFCmp(builder_, LLVMRealUNE, value, constant(0), "");
}

LLVMValueRef Instructions::dot(const std::vector<LLVMValueRef>& pairs) const {
    constexpr std::size_t chains = 4; // One running total would wait for each addition in turn.
    std::vector<LLVMValueRef> totals;
    for (std::size_t i = 0; i < pairs.size() / 2; ++i) {
        if (i < chains)
            totals.push_back(apply(Op::Multiply, {pairs[2 * i], pairs[2 * i + 1]}));
        else
            totals[i % chains] = multiplyAdd(pairs[2 * i], pairs[2 * i + 1], totals[i % chains]);
    }
    for (std::size_t i = 1; i < totals.size(); ++i)
        totals[0] = apply(Op::Add, {totals[0], totals[i]});
    return totals[0];
}

LLVMValueRef Instructions::lookup(std::span<const double> entries, LLVMValueRef position) const {
    // These two give the bound for a position that is not a number.
    LLVMValueRef inside = intrinsic("llvm.minnum", {intrinsic("llvm.maxnum", {position, constant(0)}),
                                                    constant(static_cast<double>(entries.size() - 1))});
    return laneByLane({inside}, [&](const Instructions& one, const std::vector<LLVMValueRef>& x) {
        LLVMValueRef first =
            LLVMConstIntToPtr(LLVMConstInt(integer_, reinterpret_cast<std::uintptr_t>(entries.data()), 0),
                              LLVMPointerType(one.reals(), 0));
        LLVMValueRef index = LLVMBuildFPToSI(builder_, x[0], integer_, "");
        return LLVMBuildLoad2(builder_, one.reals(), LLVMBuildGEP2(builder_, one.reals(), first, &index, 1, ""),
                              "");
    });
}

LLVMValueRef Instructions::laneByLane(const std::vector<LLVMValueRef>& arguments, const Scalar& scalar) const {
    if (width_ == 1)
        return scalar(*this, arguments);
    const Instructions one(module_, builder_, 1);
    LLVMValueRef result = LLVMGetUndef(reals_);
    for (unsigned lane = 0; lane < width_; ++lane) {
        LLVMValueRef at = LLVMConstInt(integer_, lane, 0);
        std::vector<LLVMValueRef> parts;
        for (LLVMValueRef argument : arguments)
            parts.push_back(LLVMBuildExtractElement(builder_, argument, at, ""));
        result = LLVMBuildInsertElement(builder_, result, scalar(one, parts), at, "");
    }
    return result;
}

LLVMValueRef Instructions::multiplyAdd(LLVMValueRef a, LLVMValueRef b, LLVMValueRef c) const {
    return intrinsic("llvm.fmuladd", {a, b, c});
}

LLVMValueRef Instructions::draw(LLVMValueRef key, LLVMValueRef index) const {
    return random::draw(Bits{builder_, key}, Bits{builder_, index}).value;
}

LLVMValueRef Instructions::unitInterval(LLVMValueRef bits) const {
    // Filling the mantissa of 1.0 gives [1, 2) without an integer conversion, which AVX2 lacks.
    const Bits oneToTwo = (Bits{builder_, bits} >> 12U) | std::bit_cast<std::uint64_t>(1.0);
    return LLVMBuildFSub(builder_, constant(2), LLVMBuildBitCast(builder_, oneToTwo.value, reals_, ""), "");
}

LLVMValueRef Instructions::intrinsic(std::string_view name, std::vector<LLVMValueRef> arguments) const {
    LLVMTypeRef overload = reals_;
    LLVMValueRef function =
        LLVMGetIntrinsicDeclaration(module_, LLVMLookupIntrinsicID(name.data(), name.size()), &overload, 1);
    return LLVMBuildCall2(builder_, LLVMGlobalGetValueType(function), function, arguments.data(),
                          static_cast<unsigned>(arguments.size()), "");
}

/// SLEEF's functions of 8 would make this the only code that cannot be tested without AVX-512.
LLVMValueRef Instructions::callOnHalves(const LibraryFunction& function,
                                        const std::vector<LLVMValueRef>& arguments) const {
    const auto take = [this](LLVMValueRef first, LLVMValueRef second, unsigned begin, unsigned count) {
        std::vector<LLVMValueRef> lanes;
        for (unsigned lane = begin; lane < begin + count; ++lane)
            lanes.push_back(LLVMConstInt(LLVMInt32TypeInContext(LLVMGetModuleContext(module_)), lane, 0));
        return LLVMBuildShuffleVector(builder_, first, second, LLVMConstVector(lanes.data(), count), "");
    };
    std::vector<LLVMValueRef> halves;
    for (const unsigned begin : {0U, width_ / 2}) {
        std::vector<LLVMValueRef> parts;
        for (LLVMValueRef argument : arguments)
            parts.push_back(take(argument, argument, begin, width_ / 2));
        halves.push_back(Instructions(module_, builder_, width_ / 2).callLibrary(function, std::move(parts)));
    }
    return take(halves[0], halves[1], 0, width_);
}

LLVMValueRef Instructions::callLibrary(const LibraryFunction& function,
                                       std::vector<LLVMValueRef> arguments) const {
    if (width_ > 1 && (function.op == Op::BesselJ || function.op == Op::BesselY))
        return laneByLane(arguments, [&function](const Instructions& one, const std::vector<LLVMValueRef>& x) {
            return one.callLibrary(function, x);
        });
    if (width_ == 8)
        return callOnHalves(function, arguments);
    const auto address = width_ > 1 ? reinterpret_cast<std::uintptr_t>(vectorFunction(function.name, width_))
                         : function.unary != nullptr ? reinterpret_cast<std::uintptr_t>(function.unary)
                                                     : reinterpret_cast<std::uintptr_t>(function.binary);
    const auto count = static_cast<unsigned>(arguments.size());
    std::vector<LLVMTypeRef> types(count, reals_);
    LLVMTypeRef signature = LLVMFunctionType(reals_, types.data(), count, 0);
    LLVMValueRef callee = LLVMConstIntToPtr(LLVMConstInt(integer_, address, 0), LLVMPointerType(signature, 0));
    return LLVMBuildCall2(builder_, signature, callee, arguments.data(), count, "");
}

} // namespace phasescape
