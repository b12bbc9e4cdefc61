<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-stateyard-machine+json">
    <comment>Stateyard machine</comment>
    <sub-class-of type="application/json"/>
    <icon name="stateyard"/>
    <glob pattern="*.machine.json"/>
  </mime-type>
</mime-info>
