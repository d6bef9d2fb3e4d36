/* A software rasterizer for particles. */
#ifndef MOTEFX_RASTER_H
#define MOTEFX_RASTER_H

#include "motefx_api.h"

#endif
