# The short way in. CMakeLists.txt is the build itself.
#
#   make            a release build of the library and of build/groundwork
#   make test       the tests
#   make demo       the example levels, as JSON, meshes and pictures in build/demo
#   make lint       clang-format and clang-tidy
#   make sanitize   the tests, under AddressSanitizer and UndefinedBehaviorSanitizer
#   make bench      the benchmarks
#   make clean
#
# Each installs what it lacks on Debian and Ubuntu. CMAKE_FLAGS is passed on to CMake.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
# Materials, tilesets and their pictures lie beside the levels that use them.
LEVELS := $(filter-out %materials.json %.jsonl %.tsx %-tiles.png,$(wildcard examples/levels/*.*))
MAKEFLAGS += --no-print-directory

# No generator is named, so a folder keeps the one that it was first configured with.
CONFIGURE = cmake -S . --log-level=WARNING $(CMAKE_FLAGS)
RELEASE = $(CONFIGURE) -B build -DCMAKE_BUILD_TYPE=Release
CTEST = ctest --output-on-failure --no-tests=error --parallel $(JOBS)

.PHONY: all test demo lint sanitize bench clean
.NOTPARALLEL:

all:
	@scripts/install-packages build
	@$(RELEASE)
	@cmake --build build --parallel $(JOBS) --target groundwork_cli

test:
	@scripts/install-packages build test
	@$(RELEASE) -DGW_TESTS=ON
	@cmake --build build --parallel $(JOBS)
	@cd build && $(CTEST)

demo: all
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

lint:
	@scripts/install-packages build test bench lint
	@$(RELEASE) -DGW_TESTS=ON -DGW_BENCH=ON
	@scripts/lint build

sanitize:
	@scripts/install-packages build test
	@$(CONFIGURE) -B build-asan -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-g -O1" \
	    -DGW_TESTS=ON -DGW_SANITIZE=ON
	@cmake --build build-asan --parallel $(JOBS)
	@cd build-asan && $(CTEST)

bench:
	@scripts/install-packages build bench peers
	@$(RELEASE) -DGW_BENCH=ON
	@cmake --build build --parallel $(JOBS) --target bench

clean:
	rm -rf build build-asan
