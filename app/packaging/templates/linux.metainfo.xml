<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{{.Details.ID}}</id>
  <name>{{.Details.Name}}</name>
  <summary>{{.Desktop.Comment}}</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <description>
    <p>{{join .Description " "}}</p>
  </description>
  <launchable type="desktop-id">{{.Details.ID}}.desktop</launchable>
  <provides>
    <binary>catchword</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
