<?xml version="1.0" encoding="UTF-8"?>
<actor version="1" model="board.glb" scale="2" up="z">
  <chunk name="Cape" material="flat.fx" technique="Main">
    <param name="Tint" type="float3" value="0 0 1"/>
  </chunk>
  <clip name="Climb" take="Rise" speed="0.5"/>
  <clip name="Dash" file="clips/hero@dash.glb" take="Take 001" loop="false"/>
</actor>
