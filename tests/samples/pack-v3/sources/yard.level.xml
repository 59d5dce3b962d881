<level version="1">
  <sun intensity="0" ambient="0.1"/>
  <lighting way="deferred" occlusion="1"/>
  <box name="Floor" position="0 -1.5 0" size="30 1 30" material="paint.fx"/>
  <box name="Wall" position="2 0 0" size="0.5 2 2" material="paint.fx"/>
  <light position="0 1.5 0" colour="1 0 0" intensity="20" range="20" shadows="true"/>
  <water name="Pool" position="0 -0.75 4" size="3 0.5 2" rain="4"/>
  <sphere name="Marble" position="0 0 -4" radius="1" material="stock:effects/surfaces/glass.fx"/>
  <post name="Swap" effect="swap.fx"/>
  <text text="A" font="square.ttf" place="screen" anchor="top-left" offset="0 0" pixels="160" colour="#336699" outline="0"/>
</level>
