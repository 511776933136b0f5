"""What ties the prover to the library.

``shipped`` declares a proof about library functions, and has the steps that both games share, as
does ``following``. Each proof works in a ``scope``, which interprets a call and proves what it
gives. The interpreter takes ``summaries``, ``tables`` and ``refusals`` in place of code that it
does not run. ``premises`` first checks that they still fit the library, and reports the
``differences`` between the reviewed text and its present ``outlines``. When a proof fails,
``replay`` runs the counterexample in CPython.
"""
