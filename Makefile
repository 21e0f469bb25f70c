PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
SBINDIR ?= $(PREFIX)/sbin
DATADIR ?= $(PREFIX)/share
# mount(8) looks for helpers in /sbin and nowhere else, whatever the prefix.
HELPERDIR ?= /sbin

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# The one that the distribution's python3-* packages serve.
PYTHON ?= /usr/bin/python3
# For the linters and the fuzzer.
CLANG_VERSION ?= 22
FUZZ_SECONDS ?= 600
# Which of pytest's marks to run. Tests often wait, so there is one more at a time than cores.
TESTS ?= not rebuilds
TEST_JOBS ?= $(shell expr $$(nproc) + 1)

# Each library as NAME:OLDEST-VERSION:DEBIAN-PACKAGE.
CORE_NEEDS := glib-2.0:2.68:libglib2.0-dev jansson:2.11:libjansson-dev libpng:1.6:libpng-dev \
	libdeflate:1.9:libdeflate-dev libacl:2.2:libacl1-dev libarchive:3.4:libarchive-dev \
	nettle:3.4:nettle-dev libzstd:1.3:libzstd-dev uchardet:0.0.6:libuchardet-dev \
	libmspack:0.10:libmspack-dev libmagic:5.39:libmagic-dev zlib:1.2:zlib1g-dev
field = $(word $(1),$(subst :, ,$(2)))
CORE_PACKAGES := $(foreach need,$(CORE_NEEDS),$(call field,1,$(need)))

OLDEST_GCC := 16

# Asked one by one, since pkg-config gives no flags at all if any of its packages is missing.
MISSING := $(foreach need,$(CORE_NEEDS) fuse3:3.10:libfuse3-dev,$(shell $(PKG_CONFIG) \
	--atleast-version=$(call field,2,$(need)) $(call field,1,$(need)) 2>/dev/null || \
	echo "$(call field,1,$(need)) $(call field,2,$(need)) or later ($(call field,3,$(need)));"))
# This one does not tell pkg-config of itself.
MISSING += $(shell $(CC) $(CPPFLAGS) -E -include gettext-po.h - </dev/null >/dev/null 2>&1 || \
	echo "libgettextpo (libgettextpo-dev);")
ifneq ($(filter-out clean uninstall,$(or $(MAKECMDGOALS),all)),)
ifneq ($(shell test "$$($(CC) -dumpversion | cut -d. -f1)" -ge $(OLDEST_GCC) && echo new),new)
$(error the build needs GCC $(OLDEST_GCC) or later, which $(CC) is not; name it with CC=)
endif
ifneq ($(strip $(MISSING)),)
$(error the build needs $(strip $(MISSING)) on Debian or Ubuntu, run scripts/packages build)
endif
endif

# As system headers, so that the warnings are about our code alone.
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(CORE_PACKAGES) fuse3))
CORE_LIBS := $(shell $(PKG_CONFIG) --libs $(CORE_PACKAGES)) -lgettextpo -lm
FUSE_LIBS := $(shell $(PKG_CONFIG) --libs fuse3)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=c23 -pthread -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DFUSE_USE_VERSION=35 \
	-Iinclude -Isrc --embed-dir=src $(PACKAGE_FLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed -o $@ $^

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(shell find $(1) -name '*.c')))
CORE := $(call objects,src/base src/io src/formats src/vfs src/edit src/games)
COMMON := $(call objects,src/app/common)
DAEMON := $(call objects,src/app/mount)
COMMANDS := $(call objects,src/app/cli)

all: $(BUILD)/mount.retroarc $(BUILD)/retroarc

$(BUILD)/mount.retroarc: $(DAEMON) $(COMMON) $(CORE)
	$(LINK) $(FUSE_LIBS) $(CORE_LIBS) $(LDLIBS)

# Not linked to libfuse: it is for machines without FUSE too.
$(BUILD)/retroarc: $(COMMANDS) $(COMMON) $(CORE)
	$(LINK) $(CORE_LIBS) $(LDLIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Tests. They install nothing; scripts/test does.

$(BUILD)/unit-tests: $(call objects,test/unit) $(COMMON) $(CORE)
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka) $(CORE_LIBS) $(LDLIBS)

# GLib's own allocator hides memory from the sanitizers.
test: export G_SLICE := always-malloc
test: export RETROARC_BUILD := $(abspath $(BUILD))
test: all $(BUILD)/unit-tests
	$(BUILD)/unit-tests
	$(PYTHON) -m pytest -q -rs -p no:cacheprovider -n $(TEST_JOBS) -m '$(TESTS)' test $(PYTEST_FLAGS)

test-rebuilds:
	$(MAKE) test TESTS=rebuilds

test-asan:
	$(MAKE) test BUILD=$(BUILD)/asan LDLIBS=test/sanitizer_setup.c TESTS='not plain_build' \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

test-tsan:
	$(MAKE) test BUILD=$(BUILD)/tsan LDLIBS=test/sanitizer_setup.c TESTS=threads \
		CFLAGS='-O1 -g -fsanitize=thread'

C_FILES = $(shell find include src test -name node_modules -prune -o -name '*.[ch]' -print)

WEB_FILES = $(shell find src -name '*.html' -o -name '*.css' -o -name '*.js')

NPM_BIN := test/web/node_modules/.bin

lint:
	clang-format-$(CLANG_VERSION) --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P "$$(nproc)" -I {} clang-tidy-$(CLANG_VERSION) \
		--quiet {} -- $(LANGUAGE) --target=$$($(CC) -dumpmachine) --sysroot=/
	$(MAKE) all BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror'
	$(PYTHON) -m flake8 scripts test
	$(PYTHON) -m mypy --config-file scripts/mypy.ini --cache-dir $(BUILD)/mypy scripts
	$(NPM_BIN)/eslint --config test/web/eslint.config.js $(filter %.js,$(WEB_FILES)) test/web/*.js
	$(NPM_BIN)/stylelint --config test/web/stylelint.json $(filter %.css,$(WEB_FILES))
	$(NPM_BIN)/html-validate --config test/web/html-validate.json $(filter %.html,$(WEB_FILES))
	shellcheck -x .ci/run scripts/packages scripts/quickstart scripts/test scripts/make-deb \
		packaging/retroarc.bash

bench: all
	RETROARC_BUILD=$(BUILD) PYTHONPATH=scripts/builders $(PYTHON) -B scripts/benchmark/bench.py $(BENCH_FLAGS)

FUZZ_TARGETS := $(addprefix fuzz-,sb0 hsi spr dta daw bnk gpl zip bin iso wld png tmj po txt json)
FUZZ := $(BUILD)/fuzz

$(BUILD)/fuzzer: $(BUILD)/test/fuzz.o $(CORE)
	$(LINK) -fsanitize=fuzzer $(CORE_LIBS) $(LDLIBS)

# GLib's containers call each free function through one type, which the "function" check forbids.
FUZZ_CHECKS := -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=function

fuzz-setup:
	$(MAKE) $(FUZZ)/fuzzer BUILD=$(FUZZ) CC=clang-$(CLANG_VERSION) LDLIBS=test/sanitizer_setup.c \
		CFLAGS='-O1 -g $(FUZZ_CHECKS) -fno-sanitize-recover=all'
	$(PYTHON) scripts/builders/fuzz_seeds.py $(FUZZ)/corpus

fuzz: $(FUZZ_TARGETS)
$(FUZZ_TARGETS): fuzz-%: fuzz-setup
	ln -sf fuzzer $(FUZZ)/$@
	G_SLICE=always-malloc $(FUZZ)/$@ -max_total_time=$(FUZZ_SECONDS) -timeout=30 \
		-max_len=$(if $(filter bin iso wld,$*),65536,8192) $(FUZZ_FLAGS) \
		-dict=$(FUZZ)/corpus/tags.dict -artifact_prefix=$(FUZZ)/$*- $(FUZZ)/corpus/$*

# Installing.

DATA_FILES := \
	retroarc.1:man/man1/retroarc.1 \
	mount.retroarc.8:man/man8/mount.retroarc.8 \
	retroarc.bash:bash-completion/completions/retroarc \
	retroarc.bash:bash-completion/completions/mount.retroarc \
	retroarc.desktop:applications/retroarc.desktop \
	retroarc-mime.xml:mime/packages/retroarc.xml
# With no default set, a desktop takes the first program that claims a type, and it looks in these
# folders before /usr/share. A claim on zips from there would make retroarc their default.
ifeq ($(filter /usr/local/% %/.local/share,$(DATADIR)),)
DATA_FILES += zz-retroarc.desktop:applications/zz-retroarc.desktop
endif
DAEMON_PATH := $(DESTDIR)$(SBINDIR)/mount.retroarc
HELPER_PATH := $(DESTDIR)$(HELPERDIR)/mount.retroarc
# Without this name, `mount -t fuse.retroarc` goes through mount.fuse, which misreads -f.
ALIAS_PATH := $(DESTDIR)$(HELPERDIR)/mount.fuse.retroarc

install: all
	install -D -m 755 $(BUILD)/retroarc "$(DESTDIR)$(BINDIR)/retroarc"
	install -D -m 755 $(BUILD)/mount.retroarc "$(DAEMON_PATH)"
	for pair in $(DATA_FILES); do \
		install -D -m 644 "packaging/$${pair%%:*}" "$(DESTDIR)$(DATADIR)/$${pair#*:}" || exit; done
	if mkdir -p "$(DESTDIR)$(HELPERDIR)" && test -w "$(DESTDIR)$(HELPERDIR)"; then \
		install -m 755 $(BUILD)/mount.retroarc "$(HELPER_PATH)" && \
		ln -sf mount.retroarc "$(ALIAS_PATH)"; \
	else echo "$(HELPERDIR) is not writable, so 'mount -t retroarc' is not set up."; fi
	$(refresh_desktop)

# The helper goes only if it is this prefix's copy.
uninstall:
	if test -w "$(DESTDIR)$(HELPERDIR)" && cmp -s "$(DAEMON_PATH)" "$(HELPER_PATH)"; then \
		rm -f "$(HELPER_PATH)" "$(ALIAS_PATH)"; fi
	rm -f "$(DESTDIR)$(BINDIR)/retroarc" "$(DAEMON_PATH)"
	for pair in $(DATA_FILES); do rm -f "$(DESTDIR)$(DATADIR)/$${pair#*:}" || exit; done
	$(refresh_desktop)

# A staged install leaves this to the package manager, and a server has neither tool.
refresh_desktop = $(if $(DESTDIR),,update-mime-database "$(DATADIR)/mime"; \
	update-desktop-database "$(DATADIR)/applications"; true)

deb:
	scripts/make-deb $(BUILD)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/src $(BUILD)/test -name '*.d' 2>/dev/null)

.PHONY: all test test-rebuilds test-asan test-tsan lint bench fuzz fuzz-setup $(FUZZ_TARGETS) install uninstall \
	deb clean
.DELETE_ON_ERROR:
