"""Keeps overloaded methods in the Python reference. Griffe drops those that have no implementation, as in a stub."""

import griffe


class KeepOverloads(griffe.Extension):  # type: ignore[misc]
    def on_class_members(self, *, cls: griffe.Class, **_: object) -> None:
        for name, overloads in list(cls.overloads.items()):
            if not overloads or name in cls.members:
                continue
            texts = [form.docstring.value for form in overloads if form.docstring]
            method = griffe.Function(name, docstring=griffe.Docstring("\n\n".join(texts)), lineno=overloads[0].lineno)
            method.overloads = overloads
            cls.set_member(name, method)
