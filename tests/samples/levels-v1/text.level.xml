<?xml version="1.0" encoding="UTF-8"?>
<level version="1" view="0 1 4 0 1 0">
  <text name="Sign" text="Way out&#10;Sortie →" position="0 1 0" rotation="0 20 0" size="0.4" align="left" vertical="top"
        colour="1 0.9 0.7 1" gradient="true" end-colour="#ffffff40" letter-colours="1-3 #ffcc00; 9- #80c0ff80"
        opacity="0.9" brightness="2" outline="0.05" outline-colour="#200000" shadow="0.03 0.05" shadow-colour="#00000080"
        background="#ffffff" texture="stock:textures/lettering/board.png" padding="0.6" rounding="0.1" weight="0.01"
        wrap="10" spacing="0.02" line-spacing="0.1"/>
  <text name="Label" text="Guard" place="facing" position="-1 2 0" angle="10" on-top="true" enabled="false"/>
  <text name="Score" text="0042" place="screen" anchor="bottom-right" offset="12 10" pixels="40" snap="cells"
        font="stock:textures/lettering/pixel-font.png" font-grid="16 6" font-letters=" !&quot;#$%&amp;'()*+,-./0123456789"/>
</level>
