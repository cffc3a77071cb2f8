#pragma once

namespace goshawk {

enum class InstructionSet { Baseline, Avx2, Avx512 };

inline InstructionSet bestInstructionSet()
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return InstructionSet::Baseline;
    const bool hasAvx512 =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    return hasAvx512 ? InstructionSet::Avx512 : InstructionSet::Avx2;
#else
    return InstructionSet::Baseline;
#endif
}

// Each of these has the whole body inlined into it. Nothing else is compiled for a newer instruction set, so the
// linker has no such copy of an inline function to hand to an old CPU.
namespace compiled_for {

template <class Body>
[[gnu::flatten, gnu::noinline]] void baseline(Body body)
{
    body();
}

#ifdef __x86_64__
template <class Body>
[[gnu::flatten, gnu::target("avx2,fma")]] void avx2(Body body)
{
    body();
}

template <class Body>
[[gnu::flatten, gnu::target("avx512f,avx512vl,avx512bw,avx512dq,fma")]] void avx512(Body body)
{
    body();
}
#endif

} // namespace compiled_for

/// Runs `body` as compiled for the widest vectors that this CPU has.
template <class Body>
void runVectorised(Body body)
{
    // With a sanitizer's checks, the inlined copies would take many minutes to compile.
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    static const InstructionSet best = bestInstructionSet();
    if (best == InstructionSet::Avx512)
        return compiled_for::avx512(body);
    if (best == InstructionSet::Avx2)
        return compiled_for::avx2(body);
    compiled_for::baseline(body);
#else
    body();
#endif
}

} // namespace goshawk
