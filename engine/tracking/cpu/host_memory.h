#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace goshawk {

/// Zeroed and aligned to a page. It costs nothing until it is touched, so a large pool can serve a small job.
class HostMemory {
public:
    explicit HostMemory(size_t sizeBytes)
        : m_sizeBytes(sizeBytes),
          m_bytes(mmap(nullptr, sizeBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))
    {
        if (m_bytes == MAP_FAILED)
            throw std::bad_alloc();
    }
    ~HostMemory() { munmap(m_bytes, m_sizeBytes); }
    HostMemory(const HostMemory&) = delete;
    HostMemory& operator=(const HostMemory&) = delete;

    template <class Element = std::byte>
    Element* data() const
    {
        return static_cast<Element*>(m_bytes);
    }

private:
    size_t m_sizeBytes;
    void* m_bytes;
};

} // namespace goshawk
