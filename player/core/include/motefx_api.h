#include "motefx.h"
