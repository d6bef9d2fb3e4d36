/* How the player's public functions are exported. */
#ifndef MOTEFX_API_H
#define MOTEFX_API_H

/* The build defines MFX_BUILDING. A program that only calls the library does not. */
#if !defined(MFX_BUILDING)
#define MFX_API
#elif defined(_WIN32)
#define MFX_API __declspec(dllexport)
#else
#define MFX_API __attribute__((visibility("default")))
#endif

#endif
