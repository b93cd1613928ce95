"""The Channels tutorial's pattern: a group member per socket, and an ORM transaction per bet."""
