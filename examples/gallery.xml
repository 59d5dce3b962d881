<?xml version="1.0" encoding="UTF-8"?>
<!-- The gallery of the welcome page and of the manual. An entry may give a mesh, a camera and a time, as for render. -->
<gallery version="1">
  <section title="Surfaces">
    <!-- Bumps and patterns -->

    <!-- Skin and layers -->

    <!-- Glass, water and smoke -->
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
