"""Installing, packaging, the desktop's files and the quickstart."""

import os
import shutil

import pytest

from support import BUILD, PROJECT, RETROARC, files_below, needs_root, run
from zombie_files import sb0, spr

pytestmark = pytest.mark.plain_build

ENVIRONMENT = {name: value for name, value in os.environ.items()
               if name not in ("MAKEFLAGS", "MFLAGS", "BUILD", "CFLAGS")}


def make(*words):
    return run("make", "-s", "-C", PROJECT, f"BUILD={BUILD}", *words, env=ENVIRONMENT)


@pytest.fixture
def installed(scratch):
    make("install", f"DESTDIR={scratch}/root", "PREFIX=/opt/r")
    return scratch / "root/opt/r"


def test_install_and_uninstall(installed, scratch, sample_sb0):
    assert {"sbin/mount.retroarc", "sbin/mount.fuse.retroarc", "opt/r/bin/retroarc"} <= set(
        files_below(scratch / "root"))
    run(scratch / "root/sbin/mount.fuse.retroarc", "--version")
    run(installed / "bin/retroarc", "mount", sample_sb0, scratch / "point", cwd="/")
    assert (scratch / "point/images/TITLE.png").exists()
    make("uninstall", f"DESTDIR={scratch}/root", "PREFIX=/opt/r")
    assert files_below(scratch / "root") == []


def test_a_missing_library_is_named(write):
    wrapper = write(b'#!/bin/sh\ncase "$*" in *jansson*) exit 1; esac; exec pkg-config "$@"', "pkg-config")
    wrapper.chmod(0o755)
    said = run("make", "-n", "-C", PROJECT, f"PKG_CONFIG={wrapper}", env=ENVIRONMENT, status=2).stderr
    assert "libjansson-dev" in said and "glib" not in said


def test_an_old_compiler_is_named(write):
    compiler = write(b"#!/bin/sh\necho 12.2.0", "old-cc")
    compiler.chmod(0o755)
    said = run("make", "-n", "-C", PROJECT, f"CC={compiler}", env=ENVIRONMENT, status=2).stderr
    assert "needs GCC 16" in said


@pytest.mark.parametrize("page", ["man1/retroarc.1", "man8/mount.retroarc.8"])
def test_man_pages_are_clean_and_current(installed, page):
    result = run("man", "--warnings", "-l", installed / "share/man" / page)
    assert result.stderr == "" and run(RETROARC, "--version").stdout.strip() in result.stdout


@pytest.mark.parametrize("words, expected", [
    ("ex", "extract"), ("ls -o compress,pa", "compress,palette="), ("extract --f", "--force"),
    ("cat GFX.SB0 im", "images/"), ("extract GFX.SB0 out raw/B", "raw/BEEP.WAV")])
def test_completion(installed, sample_sb0, words, expected):
    assert run("bash", "-c", f"""
        . {installed}/share/bash-completion/completions/retroarc
        COMP_WORDS=({RETROARC} {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _retroarc; echo "${{COMPREPLY[@]}}" """, cwd=sample_sb0.parent).stdout == f"{expected}\n"


def test_completion_goes_on_after_a_space(installed, write):
    archive = write(sb0([("A B.SPR", spr([(1, 1, b"x")]))]), "my game")
    assert run("bash", "-c", rf"""
        . {installed}/share/bash-completion/completions/retroarc
        COMP_WORDS=({RETROARC} cat 'my\ game' 'sprites/A\ B/0'); COMP_CWORD=3
        _retroarc; echo "${{COMPREPLY[@]}}" """, cwd=archive.parent).stdout == "sprites/A\\ B/000.png\n"


def test_the_desktop_gives_us_the_games_and_leaves_stata_alone(installed, write, scratch,
                                                               sample_sb0, sample_dta):
    share = installed / "share"
    (share / "mime/packages/stata.xml").write_text(
        '<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">'
        '<mime-type type="application/x-stata-dta"><glob pattern="*.dta"/></mime-type></mime-info>')
    run("update-mime-database", share / "mime")
    run("desktop-file-validate", share / "applications/retroarc.desktop")
    run("update-desktop-database", share / "applications")
    environment = {"XDG_DATA_DIRS": str(share), "HOME": str(scratch),
                   "PATH": f"{installed}/bin:{os.environ['PATH']}"}

    def opens_with_us(path):
        info = run("gio", "info", "-a", "standard::content-type", path, env=environment).stdout
        return "retroarc.desktop" in run("gio", "mime", info.split()[-1], env=environment).stdout
    for path in (sample_sb0, sample_dta, write(sample_sb0.read_bytes(), "mod.sb0"),
                 write(sample_dta.read_bytes(), "YodaDemo.dta")):
        assert opens_with_us(path), path
    write(b"[Desktop Entry]\nType=Application\nName=X\nExec=true %f\nMimeType=application/zip;\n",
          share / "applications/xarchiver.desktop")
    run("update-desktop-database", share / "applications")
    default, *others = run("gio", "mime", "application/zip", env=environment).stdout.splitlines()
    assert "xarchiver" in default and "retroarc" in "".join(others)
    assert not opens_with_us(write(b"<stata_dta><header>", "survey.dta"))
    assert not opens_with_us(write(b"\1\2another game", "music.sb0"))


@needs_root
@pytest.mark.rebuilds
def test_the_package_is_clean_and_mounts_once_installed(scratch, sample_sb0):
    run(PROJECT / "scripts/make-deb", scratch, env=ENVIRONMENT)
    (package,) = scratch.glob("retroarc_*.deb")
    assert package.name.split("_")[1] in run(RETROARC, "--version").stdout
    run("lintian", "--fail-on", "error", package)
    run("unshare", "-m", "sh", "-ec", f"""
        mkdir own point; mount -t tmpfs none own
        for folder in usr var; do
            mkdir own/$folder own/$folder.work
            mount -t overlay none /$folder -o lowerdir=/$folder,upperdir=own/$folder,workdir=own/$folder.work
        done
        dpkg --no-triggers -i {package}
        mount -t retroarc GFX.SB0 point; cp point/images/TITLE.png .; umount point
        /usr/bin/retroarc check GFX.SB0""", cwd=scratch)
    run("pngcheck", "-q", scratch / "TITLE.png")


@pytest.mark.rebuilds
def test_quickstart_in_a_fresh_clone(scratch, sample_dta):
    if not (PROJECT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run("git", "clone", "-q", PROJECT.as_uri(), scratch / "clone")
    (scratch / "home").mkdir()
    shutil.copy(sample_dta, scratch / "my game.dta")
    for arguments, picture in (([], "SAMPLE.SB0/images/TITLE.png"), (["my game.dta"], "zones/000.png")):
        output = run("clone/scripts/quickstart", *arguments, cwd=scratch,
                     env={**ENVIRONMENT, "HOME": str(scratch / "home")}).stdout
        unmount = output.split("Unmount it: ")[1]
        assert "zones/" in output
        run("pngcheck", "-q", f"{unmount.split(chr(39))[-2]}/{picture}")
        run("sh", "-c", unmount)
