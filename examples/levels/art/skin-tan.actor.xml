<?xml version="1.0" encoding="UTF-8"?>
<actor version="1" model="stock:models/bust.glb">
  <chunk name="Bust" material="../../materials/skin-tan.material.xml"/>
</actor>
