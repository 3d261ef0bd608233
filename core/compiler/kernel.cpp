#include "core/compiler/kernel.hpp"

#include "core/base/error.hpp"
#include "core/compiler/emitter.hpp"
#include "core/compiler/host.hpp"
#include "core/compiler/interpreter.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>

#include <string>

namespace phasescape {
namespace {

void check(LLVMErrorRef error) {
    if (error == nullptr)
        return;
    const std::unique_ptr<char, void (*)(char*)> message(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage);
    throw RunError(std::string("the equations could not be compiled: ") + message.get());
}

LLVMOrcLLJITRef createJit() {
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        host().target, host().triple.c_str(), host().processor.c_str(), host().features.c_str(),
        LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelJITDefault);
    LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
    LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(
        builder, LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine(machine));
    LLVMOrcLLJITRef jit = nullptr;
    check(LLVMOrcCreateLLJIT(&jit, builder));
    return jit;
}

} // namespace

std::size_t widestVector() {
    return host().width;
}

Kernel::Kernel(std::span<const Expression> results, Lanes lanes) {
    const Tape tape(results);
    if (tape.operations() + results.size() > mostCompiled)
        interpreter_ = std::make_shared<Interpreter>(tape, lanes);
    else
        compile(tape, lanes);
}

Kernel Kernel::interpreted(std::span<const Expression> results) {
    Kernel kernel;
    kernel.interpreter_ = std::make_shared<Interpreter>(Tape(results), Lanes{});
    return kernel;
}

void Kernel::interpret(const Batch& batch) const {
    interpreter_->run(batch);
}

// The tape is already free of repeated and loop-invariant work, so no optimisation passes run before code
// generation: they would only add to the time between an edit and new motion.
void Kernel::compile(const Tape& tape, Lanes lanes) {
    std::vector<Expression> tables; // The code points into them.
    for (const Tape::Step& step : tape.steps)
        if (step.expression.op() == Op::Table)
            tables.push_back(step.expression);
    LLVMOrcLLJITRef jit = createJit();
    code_.reset(jit, [tables](LLVMOrcLLJITRef owned) { LLVMConsumeError(LLVMOrcDisposeLLJIT(owned)); });

    // Without the instruction for it, rounding down becomes a call into the C library.
    LLVMOrcDefinitionGeneratorRef process = nullptr;
    check(LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(&process, LLVMOrcLLJITGetGlobalPrefix(jit),
                                                               nullptr, nullptr));
    LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(jit), process);

    const std::shared_ptr<LLVMOrcOpaqueThreadSafeContext> context(LLVMOrcCreateNewThreadSafeContext(),
                                                                  LLVMOrcDisposeThreadSafeContext);
    LLVMModuleRef module =
        LLVMModuleCreateWithNameInContext("kernel", LLVMOrcThreadSafeContextGetContext(context.get()));
    LLVMOrcThreadSafeModuleRef owner = LLVMOrcCreateNewThreadSafeModule(module, context.get());
    emitKernel(module, "kernel", tape, lanes);
    check(LLVMOrcLLJITAddLLVMIRModule(jit, LLVMOrcLLJITGetMainJITDylib(jit), owner));

    LLVMOrcExecutorAddress address = 0;
    check(LLVMOrcLLJITLookup(jit, &address, "kernel"));
    function_ = reinterpret_cast<void (*)(const Batch*)>(address); // NOLINT(performance-no-int-to-ptr)
}

} // namespace phasescape
