<tileset><tile id="0" x="1" y="2" width="4" height="4"><image source="a.png"/></tile><tile id="7"><image source="../b.png"/>
<properties><property name="mipwright_id_0" type="bool" value="true"/></properties></tile></tileset>
