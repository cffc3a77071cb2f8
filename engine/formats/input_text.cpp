#include "engine/formats/input_text.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace goshawk {

InputText::InputText(const std::filesystem::path& path)
{
    std::error_code error;
    if (const std::filesystem::file_status status = std::filesystem::status(path, error);
        error || !is_regular_file(status))
        throw Error(path, error ? error.message() : "is not a plain file");
    const size_t bytes = std::filesystem::file_size(path);
    if (bytes > mostInputBytes)
        throw Error(path, "is over the limit of 2 GiB");
    if (readFile(path, 1024).find('\0') != std::string::npos)
        throw Error(path, "is not text in UTF-8; if it is in UTF-16, save it again as UTF-8");
    if (bytes == 0)
        return;
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const void* mapped = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int cause = errno;
    close(descriptor);
    if (mapped == MAP_FAILED)
        throw Error(path, std::generic_category().message(cause));
    m_text = {static_cast<const char*>(mapped), bytes};
    m_isMapped = true;
}

InputText::~InputText()
{
    if (m_isMapped)
        munmap(const_cast<char*>(m_text.data()), m_text.size());
}

} // namespace goshawk
