<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-hlsl-effect">
    <comment>HLSL effect</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.fx"/>
    <glob pattern="*.fxh"/>
  </mime-type>
  <mime-type type="application/x-gesso-material+xml">
    <comment>Gesso material</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.material.xml"/>
  </mime-type>
  <mime-type type="application/x-gesso-particles+xml">
    <comment>Gesso particle system</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.particles.xml"/>
  </mime-type>
  <mime-type type="application/x-gesso-level+xml">
    <comment>Gesso level</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.level.xml"/>
  </mime-type>
  <mime-type type="application/x-particle-designer+xml">
    <comment>Particle Designer emitter</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.pex"/>
  </mime-type>
</mime-info>
