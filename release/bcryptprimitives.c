// The one function of this Windows library that Rust calls, for a Wine that is too old to have it.
typedef __SIZE_TYPE__ size_t;

unsigned char SystemFunction036(void *bytes, unsigned long count);

__declspec(dllexport) int ProcessPrng(void *bytes, size_t count) { return SystemFunction036(bytes, (unsigned long)count); }

// With no C runtime, the entry point is ours to give.
int _DllMainCRTStartup(void *module, unsigned long reason, void *reserved) { return 1; }
