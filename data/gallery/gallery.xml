<?xml version="1.0" encoding="UTF-8"?>
<!-- The gallery of the welcome page and of the manual. An entry may give a mesh, a camera, a light, a time and samples,
     as for render. A level with a time opens animated. -->
<gallery version="1">
  <section title="Surfaces" manual="See [surfaces](surfaces.md), [skin](skin.md), [the PBR effect](stock-effects.md) and [glass and water](glass-and-water.md).">
    <entry title="Three Kinds of Bump" file="levels/bumps.level.xml" camera="0.1,1.05,2.1,0,0.53,0" about="One height map drawn three ways, in raking light"/>
    <entry title="Normal Mapping" file="materials/normal-map.material.xml" mesh="cube" camera="2.6,1.9,4.4,0,-0.15,0" about="A flat surface, lit as if it leaned"/>
    <entry title="Relief Mapping" file="materials/relief.material.xml" mesh="plane" camera="0.95,0.6,-0.45,0.3,0,-0.05" about="Stones that hide and shadow each other"/>
    <entry title="Surface Gradient" file="materials/surface-gradient.material.xml" mesh="torus" camera="1.35,1.7,2.05,0,-0.15,0" about="Bumps from a height map, with no tangents"/>
    <entry title="Marble" file="materials/marble.material.xml" mesh="ball" camera="2,1.4,3.45,0,-0.08,0" about="Veins of noise that run through the stone"/>
    <entry title="Wood" file="materials/wood.material.xml" mesh="ball" camera="2,1.4,3.45,0,-0.08,0" about="Growth rings and pores, with no texture"/>
    <entry title="Clouds" file="materials/clouds.material.xml" camera="1.8,1.3,3.1,0,0,0" about="Drifting billows, shaded towards the sun"/>
    <entry title="Dissolve" file="materials/dissolve.material.xml" camera="1.8,1.3,3.1,0,0,0" about="Burns away behind a glowing edge"/>
    <entry title="Scrolling Layers" file="materials/scrolling.material.xml" mesh="plane" camera="0,1.3,1.1,0,0,0.2" about="Two sliding textures light the floor of a pool"/>
    <entry title="Flow Map" file="materials/flow-map.material.xml" mesh="plane" camera="0,0.9,1.1,0,0,0.25" about="Lava that follows a painted current"/>
    <entry title="Skin" file="materials/skin.material.xml" mesh="bust" camera="0.7,0.42,2.8,0,0.25,0" light="0.4,0.2,-1" about="Scattering by curvature, pores and translucent ears"/>
    <entry title="Skin Tones" file="levels/skin-tones.level.xml" about="One parent material, and an instance for each tone"/>
    <entry title="Sheen" file="materials/velvet-sheen.material.xml" camera="1.95,1.42,3.38,0,0,0" light="0.1,0.65,1" about="Velvet, whose nap lights up where it turns away"/>
    <entry title="Clear Coat" file="materials/lacquer-clear-coat.material.xml" camera="1.95,1.42,3.38,0,0,0" about="Smooth lacquer over dented metal"/>
    <entry title="Transmission" file="materials/amber-transmission.material.xml" camera="1.95,1.42,3.38,0,0,0" about="Amber, which is redder where it is thicker"/>
    <entry title="Detail Maps" file="materials/linen-detail.material.xml" camera="0.95,0.75,1.75,0.1,0.25,0" about="Threads that stay sharp when you move close"/>
    <entry title="Glass" file="levels/refraction.level.xml" about="Clear, tinted, frosted and hammered, by Snell's law"/>
    <entry title="Water" file="levels/ripples.level.xml" time="1.9" about="Click it, or drop something in, to start a ripple"/>
    <entry title="Heat Haze" file="levels/heat-haze.level.xml" time="0" about="Particles that bend what is behind them"/>
    <entry title="Lit Smoke" file="levels/lit-smoke.level.xml" time="0" about="Sprites lit from six sides, by sun, sky and fire"/>
  </section>

  <section title="Lighting" manual="See [lighting](lighting.md) and [how a level looks](level-look.md).">
    <entry title="Many Lights" file="levels/lights.level.xml" about="221 lamps: tiled, deferred or a pass for each"/>
    <entry title="Shadows" file="levels/shadows.level.xml" about="A lantern among pillars, and a spot through a grille"/>
    <entry title="Ambient Occlusion" file="levels/occlusion.level.xml" about="Light from all round, kept out of the creases"/>
  </section>

  <section title="Post effects" manual="See [the stock post effects](stock-post-effects.md) and [how to write one](post-effects.md).">
    <entry title="A Look for a Region" file="levels/storybook.level.xml" time="2" about="Walk in, and a home-made post effect blends in"/>
    <entry title="Bloom" file="levels/lens/bloom.level.xml" about="Bright light spills over what is beside it"/>
    <entry title="Depth of Field" file="levels/lens/depth-of-field.level.xml" about="A thin lens turns far lights into discs"/>
    <entry title="Motion Blur" file="levels/lens/motion-blur.level.xml" time="0" about="Streaks from the camera, bodies and bones"/>
    <entry title="Tone Map" file="levels/lens/tone-map.level.xml" about="Five curves fit strong light to the screen"/>
    <entry title="Colour Grade" file="levels/lens/colour-grade.level.xml" about="White balance, contrast, lift, gamma and gain"/>
    <entry title="Antialiasing" file="levels/lens/antialiasing.level.xml" samples="1" about="One sample, magnified: without it, and with it"/>
    <entry title="Distortion" file="levels/lens/distortion.level.xml" time="0" about="A shock ring, a bulging lens and colour fringes"/>
    <entry title="Frost" file="levels/lens/frost.level.xml" about="Ferns of ice creep in from the edges"/>
    <entry title="Injured" file="levels/lens/injured.level.xml" time="0" about="Veins throb as the colour drains away"/>
    <entry title="Infected" file="levels/lens/infected.level.xml" time="0" about="Double vision and writhing tendrils"/>
  </section>

  <section title="Terrain" manual="See [terrain layers](terrain-layers.md).">
    <entry title="Island" file="levels/island.level.xml" about="Six square miles from a seed, ready to sculpt"/>
    <entry title="Beach Ambush" file="levels/terrain-ambush.level.xml" time="2" about="Terrain, ocean and sky, to be played at dusk"/>
    <entry title="Alpine Terrain" file="levels/terrain-alpine.level.xml" about="Five layers, placed by slope and height"/>
    <entry title="Mesas" file="levels/terrain-mesas.level.xml" about="Strata stay level on cliffs that face any way"/>
    <entry title="Sixteen Layers" file="levels/terrain-sixteen-layers.level.xml" about="Painted hills, from a few tinted grounds"/>
  </section>

  <section title="Ocean" manual="See [the ocean](ocean.md).">
    <entry title="Lagoon" file="levels/ocean-lagoon.level.xml" time="0" about="Colour by depth, caustics, surf, and crates that float"/>
    <entry title="Gale" file="levels/ocean-gale.level.xml" time="0" about="Waves from the wind, which break into foam"/>
    <entry title="Reef" file="levels/ocean-reef.level.xml" time="0" about="Under water, with beams of sunlight"/>
  </section>

  <section title="Sky" manual="See [the sky](sky.md).">
    <entry title="Time of Day" file="levels/sky-day-and-night.level.xml" about="One slider moves the sun, and all the light follows"/>
    <entry title="Mist at Sunrise" file="levels/sky-mist.level.xml" about="Haze parts the ridges, and mist fills the valleys"/>
  </section>

  <section title="Text" manual="See [text](text.md).">
    <entry title="Signs and Labels" file="levels/text.level.xml" about="Sharp at any size, with a colour for each letter"/>
  </section>
</gallery>
