<?xml version="1.0" encoding="UTF-8"?>
<!-- Version 1 of the material format. Every later Gesso must read this file as it stands. -->
<material version="1" effect="effects/surface.fx" technique="Glow">
  <define name="USE_DETAIL" value="1"/>
  <define name="LIGHT_COUNT" value="4"/>

  <param name="Tint" type="float4" value="0.8 0.2 0.1 1"/>
  <param name="Power" value="20"/> <!-- approved -->
  <param name="Offset" type="float3" value="1, 2, 3"/>
  <param name="Lit" type="bool" value="true"/>

  <texture name="Albedo" file=""/>
  <texture name="Detail" file="textures/brick &amp; mortar.png"/>
  <sampler name="Plain" filter="anisotropic" address="mirror-once" anisotropy="8"/>
  <studio-note by="Zoë">Keep it <b>warm</b>.</studio-note>
</material>
