# Needs SDL2, libpng and OpenGL. On Debian: apt-get install libsdl2-dev libpng-dev
LIBRARIES = sdl2 libpng gl
CFLAGS ?= -O2 -Wall -Wextra

bricks: main.c ../opengl/motefx_gl.c $(wildcard ../src/*.c)
	$(CC) -std=c11 -ffp-contract=off -fno-math-errno $(CFLAGS) -I../include -I../opengl \
		$$(pkg-config --cflags $(LIBRARIES)) $^ -o $@ \
		$(LDFLAGS) $$(pkg-config --libs $(LIBRARIES)) -lm
