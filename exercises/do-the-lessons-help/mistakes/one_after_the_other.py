"""You fit the background first, and then fit its residuals to the lessons. The background has then
taken some of the lessons' effect. Fit them together, or use the leftover of the lessons too."""


def crude_and_adjusted(lessons, background, lengths):
    alone = [[count] for count in lessons]
    intercept, *slopes = fit(background, lengths)
    left = lengths - (intercept + np.array(background) @ slopes)
    return fit(alone, lengths)[1], fit(alone, left)[1]
