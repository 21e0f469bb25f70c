<?xml version="1.0" encoding="UTF-8"?>
<!-- Whole file names only: other programs own *.dta (Stata) and *.sb0. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zombie-wars-archive">
    <comment>Zombie Wars archive</comment>
    <generic-icon name="package-x-generic"/>
    <magic priority="80">
      <match type="string" offset="0" value="\x0aSUB0FILE10"/>
    </magic>
    <glob pattern="gfx.sb0" weight="80"/>
    <glob pattern="sfx.sb0" weight="80"/>
    <glob pattern="local.sb0" weight="80"/>
    <glob pattern="levels.sb0" weight="80"/>
  </mime-type>
  <mime-type type="application/x-halloween-harry-bank">
    <comment>Halloween Harry archive</comment>
    <generic-icon name="package-x-generic"/>
    <magic priority="80">
      <match type="string" offset="0" value="\x04-ID-"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-desktop-adventures">
    <comment>Desktop Adventures game data</comment>
    <generic-icon name="package-x-generic"/>
    <magic priority="80">
      <match type="string" offset="0" value="VERS\x00\x02\x00\x00STUP"/>
    </magic>
    <glob pattern="yodesk.dta" weight="80"/>
    <glob pattern="yodademo.dta" weight="80"/>
    <glob pattern="desktop.daw" weight="80"/>
    <glob pattern="desktop.da_" weight="80"/>
  </mime-type>
<mime-type type="application/x-desktop-adventures-save">
    <comment>Desktop Adventures saved game</comment>
    <generic-icon name="package-x-generic"/>
    <magic priority="80">
      <match type="string" offset="0" value="YODASAV44"/>
      <match type="string" offset="0" value="INDYSAV44"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-retroarc-disc-image">
    <comment>CD image with raw sectors or a lead-in</comment>
    <generic-icon name="media-optical"/>
    <magic priority="40">
      <match type="string" offset="0" value="\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x00"/>
    </magic>
    <glob pattern="*.nrg" weight="40"/>
    <glob pattern="*.mdf" weight="40"/>
  </mime-type>
</mime-info>
