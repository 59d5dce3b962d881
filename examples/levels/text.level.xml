<?xml version="1.0" encoding="UTF-8"?>
<!-- Every word here is a text entity: click one and type. Press F5, and a script counts the score and the time. -->
<level version="1" view="1.9 1.9 8.3 -0.6 2.1 -3">
  <sun name="Moon" heading="-62" elevation="30" colour="0.55 0.6 1" intensity="0.16" ambient="0.22"/>
  <lighting occlusion="1"/>
  <post name="Bloom" effect="stock:effects/post/bloom.fx"/>
  <player-start name="Start" position="1.9 0 7.4" rotation="0 192 0"/>
  <region name="Market" position="1.9 1.5 11" size="4 3 4" script="market.lua"/>

  <!-- Signs -->
  <text name="Neon" text="Night Market" position="-0.4 4.7 -3.5" size="1.05" colour="#ff5fa8" gradient="true"
        end-colour="#ffb347" brightness="3.5" background="#171225" padding="0.4" rounding="0.25"/>
  <text name="Board" text="Potions &amp; Pies&#10;open till dawn" position="-3.75 3.05 -0.35" rotation="0 32 3" size="0.3"
        weight="0.015" colour="#ffe9b8" letter-colours="16-29 #e8c48a" shadow="0.04 0.06"
        texture="stock:textures/lettering/board.png" padding="0.75"/>
  <text name="Prices" text="TONIGHT&#10;Pie ...... 4&#10;Tonic ... 12&#10;Elixir .. 30" position="2.55 1.55 -0.6"
        rotation="0 -8 0" size="0.21" align="left" snap="cells" font="stock:textures/lettering/pixel-font.png"
        colour="#8dffb0" letter-colours="1-7 #ffd75e" brightness="1.5" background="#0c1512" padding="0.7"/>
  <text name="Paint" text="↑ IN" position="-0.55 0 0.9" rotation="-90 12 0" size="0.75" weight="0.03"
        colour="#fff0c0d0" brightness="0.7"/>

  <!-- Labels that turn to the camera -->
  <text name="Golem's name" text="Stone Golem&#10;♥♥♥♥♥" position="1.1 2.66 0.4" place="facing" vertical="bottom" size="0.17"
        on-top="true" background="#171225d8" rounding="0.5" letter-colours="13-15 #ff4d5e; 16-17 #ffffff40"/>
  <text name="Hit" text="−25!" position="0.25 1.95 0.9" place="facing" size="0.36" angle="12" weight="0.03"
        colour="#ffd23e" gradient="true" end-colour="#ff6a2b" outline="0.07" outline-colour="#3a1000"/>
  <text name="Speech" text="Beep. Hot pies!" position="-1.9 1.62 1" place="facing" vertical="bottom" size="0.17"
        weight="0.01" colour="#22263a" background="#fff8ea" padding="0.7" rounding="0.9"/>

  <!-- The display -->
  <text name="Score" text="SCORE 004250" place="screen" pixels="30" offset="24 30" snap="cells"
        font="stock:textures/lettering/pixel-font.png" letter-colours="1-5 #ffd75e" outline="0.1"
        outline-colour="#171225"/>
  <text name="Clock" text="2:00" place="screen" anchor="top" offset="0 14" pixels="52" weight="0.02" outline="0.06"
        outline-colour="#171225"/>
  <text name="Quest" text="Find the golden key before the lamps go out…" place="screen" anchor="bottom" offset="0 42"
        pixels="30" snap="pixels" gradient="true" end-colour="#ffffff70" letter-colours="10-19 #ffd75e"
        background="#171225d8" padding="0.9" rounding="0.5"/>

  <group name="Street">
    <box name="Paving" position="0 -0.5 0" size="40 1 32" material="art/paving.material.xml"/>
    <model file="art/house.glb" position="1 0 -7.4"/>
    <model file="art/tower.glb" position="-11.5 0 -9"/>
    <model file="art/arch.glb" position="-8.4 0 -3.9"/>
    <model file="art/arch.glb" position="-4.4 0 -3.9"/>
    <model file="art/arch.glb" position="-0.4 0 -3.9"/>
    <model file="art/arch.glb" position="3.6 0 -3.9"/>
    <model file="art/arch.glb" position="7.6 0 -3.9"/>
    <model name="Stall" file="art/stall.glb" position="-4.4 0 -1.4" rotation="0 32 0"/>
    <box name="Stand" position="3.3 0.6 -0.56" rotation="0 -8 0" size="0.12 1.2 0.08" colour="0.05 0.04 0.03"/>
    <model file="art/barrel.glb" position="4.3 0 -1.9"/>
    <model file="art/chest.glb" position="-0.4 0 -2.6"/>
    <actor name="Golem" file="art/golem.actor.xml" position="1.1 0 0.4" rotation="0 -10 0"/>
    <actor name="Robot" file="../models/robot.actor.xml" position="-1.9 0 1" rotation="0 40 0"/>
    <prefab file="torch.level.xml" position="-2.4 2.1 -3.5"/>
    <prefab file="torch.level.xml" position="1.6 2.1 -3.5"/>
    <light name="Glow" position="-0.4 3.2 -1.6" colour="1 0.3 0.5" intensity="5" range="10"/>
    <light name="Lantern" position="-1 3.4 3.5" colour="1 0.8 0.55" intensity="13" range="12" shadows="true"/>
  </group>
</level>
