"""Engines with rules code of their own, their hosts, and bugs for ``host_machine`` to find."""
