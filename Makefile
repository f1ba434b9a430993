# The short way in. CMakeLists.txt is the build itself.
#
#   make            the libraries and build/groundwork; the studio too, if its packages are there
#   make studio     the same, and the window of `play` and `edit` in any case
#   make demo       builds the examples into build/demo, and plays one if there is a display
#   make test       the tests
#   make install    to PREFIX, which is /usr/local, under DESTDIR
#   make package    a source archive and a .deb, in build
#   make windows    groundwork.exe and the DLLs, in build/windows; SOURCES may hold newer dependencies
#   make web        the npm package, in build/web; SOURCES likewise
#   make playground the web page, in build/playground, and serves it
#   make csharp     the NuGet package, in build/csharp
#   make lua        tests and lints the module for LÖVE
#   make lint       clang-format and clang-tidy; ruff and mypy; ShellCheck
#   make sanitize   the tests, under AddressSanitizer and UndefinedBehaviorSanitizer
#   make threads    the tests that use threads, under ThreadSanitizer
#   make fuzz       each fuzzer, for SECONDS
#   make coverage   how much of the library the tests run
#   make bench      the benchmarks
#   make clean
#
# Each installs what it lacks on Debian and Ubuntu. CMAKE_FLAGS is passed on to CMake.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
# Materials, tilesets, pictures and the script that draws one level lie beside the levels.
LEVELS := $(filter-out %materials.json %.jsonl %.tsx %-tiles.png %.py,$(wildcard examples/levels/*.*))
MAKEFLAGS += --no-print-directory

# No generator is named, so a folder keeps the one that it was first configured with.
CONFIGURE = cmake -S . --log-level=WARNING $(CMAKE_FLAGS)
RELEASE = $(CONFIGURE) -B build -DCMAKE_BUILD_TYPE=Release
CTEST = ctest --output-on-failure --no-tests=error --parallel $(JOBS)

CHECKED = -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-g1 -O1" -DGW_TESTS=ON -DGW_STUDIO=OFF \
    -DGW_INSTALL=OFF
MEMORY_CHECKS = -DGW_SANITIZE=address,undefined,float-cast-overflow
THREADED_TESTS = base_tasks mesh_light volume_march volume_recipe terrain_query cli_command
PREFIX ?= /usr/local
SECONDS ?= 600

.PHONY: all studio test demo install package windows web playground csharp lua lint sanitize threads fuzz coverage bench clean
.NOTPARALLEL:

all:
	@scripts/install-packages build
	@$(RELEASE)
	@cmake --build build --parallel $(JOBS)

studio:
	@scripts/install-packages build studio
	@$(MAKE) all

test:
	@scripts/install-packages build studio test
	@$(RELEASE) -DGW_TESTS=ON
	@cmake --build build --parallel $(JOBS)
	@cd build && $(CTEST)

demo:
	@scripts/install-packages build studio || echo "The demo goes on without its window."
	@$(MAKE) all
	@mkdir -p build/demo
	@set -e; for level in $(LEVELS); do \
	    name=$${level##*/}; out=build/demo/$${name%.*}; \
	    build/groundwork build $$level -o $$out.json -o $$out.svg -o $$out.png; \
	    build/groundwork build $$level -o $$out.glb -o $$out-mesh.png --depth 64 --bevel 4 --light; \
	    echo "$$level -> $$out.json, .svg, .png, .glb and -mesh.png"; \
	done
	@set -e; for recipe in $(wildcard examples/biomes/*.json); do \
	    name=$${recipe##*/}; out=build/demo/$${name%.*}; \
	    build/groundwork build $$recipe -o $$out.glb -o $$out.png --light; \
	    echo "$$recipe -> $$out.glb and .png"; \
	done
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] && [ -x build/groundwork-studio ]; then \
	    build/groundwork play examples/levels/meadow.svg; \
	fi

install: all
	@DESTDIR="$(DESTDIR)" cmake --install build --prefix "$(PREFIX)"

package: studio
	@scripts/install-packages package
	@cd build && cpack && cpack --config CPackSourceConfig.cmake

windows:
	@scripts/install-packages windows
	@JOBS=$(JOBS) CMAKE_FLAGS='$(CMAKE_FLAGS)' scripts/build-windows "$(SOURCES)"

web:
	@scripts/install-packages web
	@JOBS=$(JOBS) CMAKE_FLAGS='$(CMAKE_FLAGS)' scripts/build-web $(SOURCES)

playground: web
	@scripts/build-playground
	@cd apps/playground && npm run --silent serve

csharp:
	@scripts/install-packages build csharp
	@$(RELEASE)
	@cmake --build build --parallel $(JOBS) --target groundwork_shared
	@bindings/csharp/pack

lua: all
	@scripts/install-packages studio lua
	@bindings/lua/tests/run build
	@bindings/lua/tests/lint

lint:
	@scripts/install-packages build studio test bench lint
	@$(RELEASE) -DGW_TESTS=ON -DGW_BENCH=ON
	@scripts/lint build

sanitize:
	@scripts/install-packages build studio test
	@$(CONFIGURE) -B build-asan $(CHECKED) $(MEMORY_CHECKS)
	@cmake --build build-asan --parallel $(JOBS)
	@cd build-asan && $(CTEST)

# ThreadSanitizer cannot start where addresses are as random as newer kernels make them.
threads:
	@scripts/install-packages build test
	@$(CONFIGURE) -B build-tsan $(CHECKED) -DGW_SANITIZE=thread
	@cmake --build build-tsan --parallel $(JOBS) --target $(THREADED_TESTS:%=test_%)
	@cd build-tsan && $$(setarch -R true 2>/dev/null && echo setarch -R) $(CTEST) \
	    -R "$$(echo $(THREADED_TESTS) | tr ' ' '|')"

fuzz:
	@scripts/install-packages build test clang
	@CC=clang $(CONFIGURE) -B build-fuzz $(CHECKED) $(MEMORY_CHECKS) -DGW_FUZZ=ON -DGW_BOX2D=OFF
	@cmake --build build-fuzz --parallel $(JOBS) --target groundwork_fuzzer
	@fuzz/run build-fuzz $(SECONDS)

# Threads share the counters, which must therefore be atomic.
coverage:
	@scripts/install-packages build test coverage
	@$(CONFIGURE) -B build-coverage $(CHECKED) -DGW_BOX2D=OFF \
	    -DCMAKE_C_FLAGS_DEBUG="-O0 --coverage -fprofile-update=atomic"
	@cmake --build build-coverage --parallel $(JOBS)
	@cd build-coverage && $(CTEST) >/dev/null
	@gcovr --filter src/ --fail-under-line 90 build-coverage

bench:
	@scripts/install-packages build studio bench peers
	@$(RELEASE) -DGW_BENCH=ON
	@cmake --build build --parallel $(JOBS) --target bench
	@$(MAKE) web
	@node bindings/js/bench/bench.js build/bench/web_native

clean:
	rm -rf build build-asan build-tsan build-fuzz build-coverage
