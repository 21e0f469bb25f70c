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
FUZZ_SECONDS ?= 600

CORE_PACKAGES := glib-2.0 jansson libpng libdeflate
# As system headers, so that the warnings are about our code alone.
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(CORE_PACKAGES) fuse3))
CORE_LIBS := $(shell $(PKG_CONFIG) --libs $(CORE_PACKAGES)) -lm
FUSE_LIBS := $(shell $(PKG_CONFIG) --libs fuse3)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=c11 -pthread -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DFUSE_USE_VERSION=35 \
	-DSBINDIR='"$(SBINDIR)"' -Iinclude -Isrc -I$(BUILD) $(PACKAGE_FLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed -o $@ $^

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(shell find $(1) -name '*.c')))
CORE := $(call objects,src/base src/formats src/render src/tree)
FRONT := $(call objects,src/front)
DAEMON := $(call objects,src/fuse)
COMMANDS := $(call objects,src/cli)

all: $(BUILD)/mount.retroarc $(BUILD)/retroarc

$(BUILD)/mount.retroarc: $(DAEMON) $(FRONT) $(CORE)
	$(LINK) $(FUSE_LIBS) $(CORE_LIBS) $(LDLIBS)

# Not linked to libfuse: it is for machines without FUSE too.
$(BUILD)/retroarc: $(COMMANDS) $(FRONT) $(CORE)
	$(LINK) $(CORE_LIBS) $(LDLIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/src/render/gallery.o: $(BUILD)/gallery.html.inc
$(BUILD)/gallery.html.inc: src/render/gallery.html
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/src $(BUILD)/test -name '*.d' 2>/dev/null)

.PHONY: all clean
.DELETE_ON_ERROR:
