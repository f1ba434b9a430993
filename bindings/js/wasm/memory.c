// Emscripten's memcmp and memchr take a byte at a time, so these stand in for them.
#include <string.h>
#include <wasm_simd128.h>

enum {
    WIDTH = sizeof(v128_t)
};

int memcmp(const void *first, const void *second, size_t size)
{
    const unsigned char *a = first;
    const unsigned char *b = second;
    size_t at = 0;
    while (size - at >= WIDTH &&
           !wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(a + at), wasm_v128_load(b + at)))) {
        at += WIDTH;
    }
    while (at < size && a[at] == b[at]) {
        at++;
    }
    return at < size ? a[at] - b[at] : 0;
}

// The C library asks for more bytes than there are, so every load is aligned and stays in its page.
void *memchr(const void *start, int wanted, size_t size)
{
    const unsigned char *byte = start;
    v128_t pattern = wasm_u8x16_splat((unsigned char)wanted);
    while (size > 0 && *byte != (unsigned char)wanted) {
        size_t step = (size_t)byte % WIDTH == 0 && size >= WIDTH &&
                              !wasm_v128_any_true(wasm_i8x16_eq(wasm_v128_load(byte), pattern))
                          ? WIDTH
                          : 1;
        byte += step;
        size -= step;
    }
    return size > 0 ? (void *)byte : NULL;
}
