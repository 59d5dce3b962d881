#include "resources/formats/images/openexr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <array>
#include <cstring>
#include <stdexcept>

namespace
{

class Stream : public Imf::IStream
{
  public:
    explicit Stream(const GessoExr *file) : IStream(""), exr(file)
    {
    }

    bool read(char out[], int count) override
    {
        if (count < 0 || position > exr->size || static_cast<size_t>(count) > exr->size - position) {
            failure = GESSO_EXR_CUT_OFF;
            throw std::out_of_range("cut off");
        }
        std::memcpy(out, exr->data + position, count);
        position += count;
        return position < exr->size;
    }

    uint64_t tellg() override
    {
        return position;
    }

    void seekg(uint64_t to) override
    {
        position = to;
    }

    GessoExrResult failure = GESSO_EXR_DAMAGED;

  private:
    const GessoExr *exr;
    uint64_t position = 0;
};

using Names = std::array<std::string, 4>;

/* Those of red, green, blue and alpha; empty where there is none. Of a file with only layers, the first with colour. */
Names choose_channels(const Imf::ChannelList &channels)
{
    std::string layer;
    for (auto each = channels.begin(); each != channels.end() && !channels.findChannel(layer + "R"); ++each) {
        const std::string name = each.name();
        layer = name.substr(0, name.rfind('.') + 1);
    }
    const auto find = [&](const char *name) { return channels.findChannel(layer + name) ? layer + name : ""; };
    if (!find("R").empty())
        return {find("R"), find("G"), find("B"), find("A")};
    if (!find("X").empty())
        return {find("X"), find("Y"), find("Z"), find("A")};
    if (!find("Y").empty())
        return {find("Y"), "", "", find("A")};
    return {channels.begin() == channels.end() ? "" : channels.begin().name(), "", "", ""};
}

bool has_chroma(const Imf::Header &header)
{
    return header.channels().findChannel("RY") && !header.channels().findChannel("R");
}

void read_chroma(const GessoExr *exr, int first, int end, uint8_t *pixels)
{
    Stream stream(exr);
    Imf::RgbaInputFile file(stream, 0);
    const Imath::Box2i window = file.dataWindow();
    const ptrdiff_t width = window.size().x + 1;
    file.setFrameBuffer(reinterpret_cast<Imf::Rgba *>(pixels) - window.min.x - window.min.y * width, 1, width);
    file.readPixels(window.min.y + first, window.min.y + end - 1);
}

void read_channels(const GessoExr *exr, Imf::InputFile &file, int first, int end, uint8_t *pixels)
{
    const Imath::Box2i window = file.header().dataWindow();
    const Names names = choose_channels(file.header().channels());
    const size_t sample_size = exr->has_floats ? 4 : 2;
    Imf::FrameBuffer buffer;
    for (size_t channel = 0; channel < names.size(); channel++) {
        /* The library fills a channel that the file lacks. */
        const std::string name = names[channel].empty() ? " missing " + std::to_string(channel) : names[channel];
        buffer.insert(name, Imf::Slice::Make(exr->has_floats ? Imf::FLOAT : Imf::HALF, pixels + channel * sample_size,
                                             window, 4 * sample_size, 0, 1, 1, channel == 3 ? 1 : 0));
    }
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y + first, window.min.y + end - 1);
}

} // namespace

GessoExrResult gesso_openexr_describe(GessoExr *exr)
{
    Stream stream(exr);
    try {
        const Imf::InputFile file(stream, 0);
        const Names names = choose_channels(file.header().channels());
        const bool has_colour = !names[1].empty() || !names[2].empty() || has_chroma(file.header());
        exr->channels = (has_colour ? 3 : 1) + !names[3].empty();
        for (const std::string &name : names) {
            if (!name.empty() && !has_chroma(file.header()))
                exr->has_floats |= file.header().channels()[name].type != Imf::HALF;
        }
        return file.isComplete() ? GESSO_EXR_READ : GESSO_EXR_CUT_OFF;
    } catch (...) {
        return stream.failure;
    }
}

GessoExrResult gesso_openexr_read_rows(const GessoExr *exr, int first, int end, uint8_t *pixels)
{
    Stream stream(exr);
    try {
        Imf::InputFile file(stream, 0);
        if (has_chroma(file.header()))
            read_chroma(exr, first, end, pixels);
        else
            read_channels(exr, file, first, end, pixels);
        return GESSO_EXR_READ;
    } catch (...) {
        return stream.failure;
    }
}
