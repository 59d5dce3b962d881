<?xml version="1.0" encoding="UTF-8"?>
<!-- The gallery of the welcome page and of the manual. An entry may give a mesh, a camera and a time, as for render. -->
<gallery version="1">
  <section title="Surfaces">
    <!-- Bumps and patterns -->

    <!-- Skin and layers -->
    <entry title="Skin" file="materials/skin.material.xml" mesh="bust" camera="1.3,0.45,2.75,0,0.25,0" about="Scattering by curvature, pores and translucent ears"/>
    <entry title="Skin Tones" file="levels/skin-tones.level.xml" about="One parent material, and an instance for each tone"/>
    <entry title="Sheen" file="materials/velvet-sheen.material.xml" camera="1.95,1.42,3.38,0,0,0" about="Velvet, whose nap lights up where it turns away"/>
    <entry title="Clear Coat" file="materials/lacquer-clear-coat.material.xml" camera="1.95,1.42,3.38,0,0,0" about="Smooth lacquer over dented metal"/>
    <entry title="Transmission" file="materials/amber-transmission.material.xml" camera="1.95,1.42,3.38,0,0,0" about="Amber, which is redder where it is thicker"/>
    <entry title="Detail Maps" file="materials/linen-detail.material.xml" camera="0.95,0.75,1.75,0.1,0.25,0" about="Threads that stay sharp when you move close"/>

    <!-- Glass, water and smoke -->
    <entry title="Glass" file="levels/refraction.level.xml" about="Clear, tinted, frosted and hammered, by Snell's law"/>
    <entry title="Water" file="levels/ripples.level.xml" time="1.9" about="Click it, or drop something in, to start a ripple"/>
    <entry title="Heat Haze" file="levels/heat-haze.level.xml" about="Particles that bend what is behind them"/>
    <entry title="Lit Smoke" file="levels/lit-smoke.level.xml" about="Sprites lit from six sides, by sun, sky and fire"/>
  </section>

  <section title="Lighting">
    <!-- Many lights -->

    <!-- Shadows and ambient light -->
  </section>

  <section title="Post effects">
    <!-- The stack -->
    <entry title="A Look for a Region" file="levels/storybook.level.xml" time="2" about="Walk in, and a home-made post effect blends in"/>

    <!-- Lens and film -->
  </section>

  <section title="Text">
  </section>
</gallery>
