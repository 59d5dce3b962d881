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

    <!-- Lens and film -->
  </section>

  <section title="Text">
  </section>
</gallery>
