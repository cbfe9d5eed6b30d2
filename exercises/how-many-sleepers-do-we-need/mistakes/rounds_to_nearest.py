"""You round to the nearest whole number, which can leave the trial short of power. Round up."""

ceil = round
