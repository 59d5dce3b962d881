<?xml version="1.0" encoding="UTF-8"?>
<actor version="1" model="stock:models/guard.glb" scale="1.45">
  <chunk name="Guard" material="stone.material.xml"/>
</actor>
