<?xml version="1.0" encoding="UTF-8"?>
<!-- The bulbs are far brighter than white, so their light spills over. -->
<level version="1" view="4.2 1.5 8.2 -1.3 3.9 -3">
  <sun name="Dusk" heading="-60" elevation="8" colour="0.5 0.6 1" intensity="0.08" ambient="0.16"/>
  <prefab name="Fair" file="fair.level.xml"/>
  <lighting/>
  <post name="Bloom" effect="stock:effects/post/bloom.fx">
    <param name="Amount" value="0.9"/>
    <param name="Spread" value="0.25"/>
  </post>
</level>
