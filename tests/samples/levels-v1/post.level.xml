<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <box position="0 -0.5 0" size="20 1 20"/>
  <region name="Cave" position="0 1 0"/>
  <post name="Glow" effect="stock:effects/post.fx" technique="GlowAndGrade" strength="0.5" region="Cave" blend="3" fade-in="1" fade-out="2" enabled="false">
    <param name="Vignette" type="float" value="0.2"/>
  </post>
</level>
