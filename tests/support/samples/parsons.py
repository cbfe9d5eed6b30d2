"""A lesson with two Parsons problems: one judged by tests, and one by its output."""

TOTAL = """\
::: parsons
Add them up.

```python
def total(xs):
    result = 0
    result = 1  # distractor
    for x in xs:
        result += x
    return result
```
```python
>>> total([3, 4])
7
```
:::
"""

COUNTDOWN = """\
::: parsons
Count down.

```python
n = 2
mark = "<b>"
while n:
    print(mark)
    n -= 1
```
```output
<b>
<b>
```
:::
"""
