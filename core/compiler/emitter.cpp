#include "core/compiler/emitter.hpp"

#include "core/compiler/elementary.hpp"

#include <llvm-c/Core.h>

#include <algorithm>

namespace phasescape {
namespace {

bool isElementary(const Tape::Step& step) {
    return Elementary::has(step.expression.op()) && !step.expression.isUniform();
}

/// Each function that is written out takes LLVM about a millisecond. Vectors of 4 imply fused multiply-add.
bool canWriteOutFunctions(const Tape& tape, Lanes lanes) {
    constexpr std::size_t most = 160;
    return lanes.width >= 4 &&
           lanes.copies * static_cast<std::size_t>(std::ranges::count_if(tape.steps, isElementary)) <= most;
}

/// For each step, whether it is done once in a call. A kernel of vectors does not repeat, so all its lanes
/// share what depends on the time.
std::vector<bool> sharedSteps(const Tape& tape, Lanes lanes) {
    std::vector<bool> isShared;
    for (const auto& [node, arguments] : tape.steps)
        isShared.push_back(
            arguments.empty()
                ? node.isUniform() || (node.op() == Op::Iteration && lanes.width > 1)
                : std::ranges::all_of(arguments, [&](std::size_t i) -> bool { return isShared[i]; }));
    return isShared;
}

class Emitter {
public:
    Emitter(LLVMModuleRef module, const char* name, const Tape& tape, Lanes lanes)
        : tape_(tape), lanes_(lanes), context_(LLVMGetModuleContext(module)),
          owner_(LLVMCreateBuilderInContext(context_), LLVMDisposeBuilder), builder_(owner_.get()),
          instructions_(module, builder_, lanes.width), integer_(LLVMInt64TypeInContext(context_)),
          real_(LLVMDoubleTypeInContext(context_)), pointer_(LLVMPointerTypeInContext(context_, 0)),
          function_(LLVMAddFunction(module, name,
                                    LLVMFunctionType(LLVMVoidTypeInContext(context_), &pointer_, 1, 0))),
          copies_(lanes.copies, Copy{.values = std::vector<LLVMValueRef>(tape.steps.size())}),
          uses_(tape.steps.size()), isShared_(sharedSteps(tape, lanes)),
          writesOutFunctions_(canWriteOutFunctions(tape, lanes)) {
        for (const Tape::Step& step : tape.steps)
            for (const std::size_t argument : step.arguments)
                ++uses_[argument];
        for (const std::size_t result : tape.results)
            ++uses_[result];
    }

    void emit() {
        if (lanes_.width > 1) {
            // Without a frame pointer, spilled vectors straddle cache lines. Tuning for a model of processor
            // takes a fifth longer and gains nothing.
            LLVMAddTargetDependentFunctionAttr(function_, "frame-pointer", "all");
            LLVMAddTargetDependentFunctionAttr(function_, "tune-cpu", "generic");
        }
        LLVMPositionBuilderAtEnd(builder_, LLVMAppendBasicBlockInContext(context_, function_, "entry"));
        uniforms_ = field(offsetof(Batch, uniforms), pointer_);
        stride_ = field(offsetof(Batch, stride));
        LLVMValueRef variables = field(offsetof(Batch, variables), pointer_);
        LLVMValueRef results = field(offsetof(Batch, results), pointer_);
        LLVMValueRef endLane = field(offsetof(Batch, end));
        iteration_ = field(offsetof(Batch, firstIteration));
        emitSharedSteps();

        LLVMValueRef lane = openLoop(field(offsetof(Batch, begin)));
        loadLanes(variables, lane);
        if (lanes_.width == 1)
            emitIterations();
        else
            emitVaryingSteps();
        for (std::size_t copy = 0; copy < copies_.size(); ++copy)
            for (std::size_t i = 0; i < tape_.results.size(); ++i)
                LLVMSetAlignment(LLVMBuildStore(builder_, copies_[copy].values[tape_.results[i]],
                                                address(results, i, lane, copy)),
                                 alignof(double));
        closeLoop(lane, lanes_.count(), endLane);
        LLVMBuildRetVoid(builder_);
    }

private:
    /// One of the independent vectors in flight.
    struct Copy {
        std::vector<LLVMValueRef> values; ///< For each step of the tape.
        LLVMValueRef randomKey = nullptr;
    };

    LLVMValueRef number(std::uint64_t value) const { return LLVMConstInt(integer_, value, 0); }

    LLVMValueRef field(std::size_t offset, LLVMTypeRef type = nullptr) const {
        LLVMValueRef bytes = number(offset);
        LLVMValueRef at =
            LLVMBuildGEP2(builder_, LLVMInt8TypeInContext(context_), LLVMGetParam(function_, 0), &bytes, 1, "");
        return LLVMBuildLoad2(builder_, type != nullptr ? type : integer_, at, "");
    }

    LLVMValueRef firstLaneOf(std::size_t copy, LLVMValueRef lane) const {
        return LLVMBuildAdd(builder_, lane, number(copy * lanes_.width), "");
    }

    LLVMValueRef address(LLVMValueRef array, std::size_t row, LLVMValueRef lane, std::size_t copy) const {
        LLVMValueRef index = LLVMBuildAdd(builder_, LLVMBuildMul(builder_, stride_, number(row), ""),
                                          firstLaneOf(copy, lane), "");
        return LLVMBuildGEP2(builder_, real_, array, &index, 1, "");
    }

    LLVMValueRef carried(LLVMValueRef initial, LLVMBasicBlockRef from) const {
        LLVMValueRef phi = LLVMBuildPhi(builder_, LLVMTypeOf(initial), "");
        LLVMAddIncoming(phi, &initial, &from, 1);
        return phi;
    }

    /// Starts a loop that runs at least once, and returns its counter.
    LLVMValueRef openLoop(LLVMValueRef first) const {
        LLVMBasicBlockRef before = LLVMGetInsertBlock(builder_);
        LLVMBasicBlockRef body = LLVMAppendBasicBlockInContext(context_, function_, "loop");
        LLVMBuildBr(builder_, body);
        LLVMPositionBuilderAtEnd(builder_, body);
        return carried(first, before);
    }

    void closeLoop(LLVMValueRef counter, std::uint64_t step, LLVMValueRef end) const {
        LLVMBasicBlockRef last = LLVMGetInsertBlock(builder_);
        LLVMValueRef next = LLVMBuildAdd(builder_, counter, number(step), "");
        LLVMAddIncoming(counter, &next, &last, 1);
        LLVMBasicBlockRef after = LLVMAppendBasicBlockInContext(context_, function_, "after");
        LLVMBuildCondBr(builder_, LLVMBuildICmp(builder_, LLVMIntULT, next, end, ""),
                        LLVMGetInstructionParent(counter), after);
        LLVMPositionBuilderAtEnd(builder_, after);
    }

    void emitSharedSteps() {
        for (std::size_t i = 0; i < tape_.steps.size(); ++i) {
            if (!isShared_[i])
                continue;
            LLVMValueRef value = emitStep(i, copies_.front());
            for (Copy& copy : copies_)
                copy.values[i] = value;
        }
    }

    void loadLanes(LLVMValueRef variables, LLVMValueRef lane) {
        for (std::size_t copy = 0; copy < copies_.size(); ++copy) {
            if (tape_.uses(Op::Random))
                copies_[copy].randomKey =
                    instructions_.draw(instructions_.broadcast(field(offsetof(Batch, randomKey))),
                                       instructions_.countFrom(firstLaneOf(copy, lane)));
            for (const std::size_t i : variableSteps()) {
                LLVMValueRef value =
                    LLVMBuildLoad2(builder_, instructions_.reals(),
                                   address(variables, tape_.steps[i].expression.index(), lane, copy), "");
                LLVMSetAlignment(value, alignof(double));
                copies_[copy].values[i] = value;
            }
        }
    }

    void emitVaryingSteps() {
        for (std::size_t i = 0; i < tape_.steps.size(); ++i)
            if (!isShared_[i] && tape_.steps[i].expression.op() != Op::Variable)
                for (Copy& copy : copies_)
                    copy.values[i] = emitStep(i, copy);
    }

    void emitIterations() {
        LLVMValueRef end = LLVMBuildAdd(builder_, iteration_, field(offsetof(Batch, iterations)), "");
        LLVMBasicBlockRef loaded = LLVMGetInsertBlock(builder_);
        iteration_ = openLoop(iteration_);
        const std::vector<std::size_t> variables = variableSteps();
        for (Copy& copy : copies_)
            for (const std::size_t i : variables)
                copy.values[i] = carried(copy.values[i], loaded);
        emitVaryingSteps();
        LLVMBasicBlockRef body = LLVMGetInsertBlock(builder_);
        for (Copy& copy : copies_)
            for (const std::size_t i : variables) {
                const std::size_t slot = tape_.steps[i].expression.index();
                LLVMValueRef next = copy.values[slot < tape_.results.size() ? tape_.results[slot] : i];
                LLVMAddIncoming(copy.values[i], &next, &body, 1);
            }
        closeLoop(iteration_, 1, end);
    }

    std::vector<std::size_t> variableSteps() const {
        std::vector<std::size_t> positions;
        for (std::size_t i = 0; i < tape_.steps.size(); ++i)
            if (tape_.steps[i].expression.op() == Op::Variable)
                positions.push_back(i);
        return positions;
    }

    LLVMValueRef emitStep(std::size_t position, const Copy& copy) const {
        const Tape::Step& step = tape_.steps[position];
        LLVMValueRef index = number(step.expression.index());
        switch (step.expression.op()) {
        case Op::Constant: return instructions_.constant(step.expression.constant());
        case Op::Table: return nullptr;
        case Op::Lookup:
            return instructions_.lookup(step.expression.arguments()[0].entries(),
                                        copy.values[step.arguments[1]]);
        case Op::Uniform:
            return instructions_.broadcast(
                LLVMBuildLoad2(builder_, real_, LLVMBuildGEP2(builder_, real_, uniforms_, &index, 1, ""), ""));
        case Op::Iteration: return instructions_.broadcast(LLVMBuildSIToFP(builder_, iteration_, real_, ""));
        case Op::Random: {
            LLVMValueRef drawn = LLVMBuildAdd(
                builder_, LLVMBuildMul(builder_, iteration_, number(randomChannels), ""), index, "");
            return instructions_.unitInterval(
                instructions_.draw(copy.randomKey, instructions_.broadcast(drawn)));
        }
        default: break;
        }
        if (writesOutFunctions_ && isElementary(step))
            return Elementary(instructions_, builder_)
                .apply(step.expression.op(), copy.values[step.arguments[0]],
                       step.expression.arguments()[0].op() == Op::Random);
        if (LLVMValueRef fused = fuse(step, copy))
            return fused;
        std::vector<LLVMValueRef> arguments;
        for (const std::size_t argument : step.arguments)
            arguments.push_back(copy.values[argument]);
        return instructions_.apply(step.expression.op(), std::move(arguments));
    }

    /// A sum or difference as one multiply-add, if one side is a product that nothing else needs.
    LLVMValueRef fuse(const Tape::Step& sum, const Copy& copy) const {
        const Op op = sum.expression.op();
        if (op != Op::Add && op != Op::Subtract)
            return nullptr;
        for (const std::size_t side : {1U, 0U}) {
            const Tape::Step& product = tape_.steps[sum.arguments[side]];
            if (product.expression.op() != Op::Multiply || product.expression.isUniform() ||
                uses_[sum.arguments[side]] != 1)
                continue;
            LLVMValueRef factor = copy.values[product.arguments[1]];
            LLVMValueRef term = copy.values[sum.arguments[1 - side]];
            if (op == Op::Subtract) {
                LLVMValueRef& negated = side == 1 ? factor : term;
                negated = instructions_.apply(Op::Negate, {negated});
            }
            return instructions_.multiplyAdd(copy.values[product.arguments[0]], factor, term);
        }
        return nullptr;
    }

    const Tape& tape_;
    Lanes lanes_;
    LLVMContextRef context_;
    std::unique_ptr<LLVMOpaqueBuilder, void (*)(LLVMBuilderRef)> owner_;
    LLVMBuilderRef builder_;
    Instructions instructions_;
    LLVMTypeRef integer_;
    LLVMTypeRef real_;
    LLVMTypeRef pointer_;
    LLVMValueRef function_;
    std::vector<Copy> copies_;
    std::vector<int> uses_;
    std::vector<bool> isShared_;
    bool writesOutFunctions_;
    LLVMValueRef uniforms_ = nullptr;
    LLVMValueRef stride_ = nullptr;
    LLVMValueRef iteration_ = nullptr;
};

} // namespace

void emitKernel(LLVMModuleRef module, const char* name, const Tape& tape, Lanes lanes) {
    Emitter(module, name, tape, lanes).emit();
}

} // namespace phasescape
