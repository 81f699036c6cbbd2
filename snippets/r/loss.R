# --8<-- [start:shown]
library(dplyr)
library(purrr)
library(tidyr)

hours <- c(1, 3, 4, 6, 7, 9)
scores <- c(52, 51, 65, 65, 75, 82)

loss <- function(intercept, slope) {
  sum((scores - (intercept + slope * hours))^2)
}
c(yours = loss(40, 6), hers = loss(50, 3))

best <- expand_grid(
  intercept = seq(30, 60, by = 0.5),
  slope = seq(1, 7, by = 0.1)
) |>
  mutate(sse = map2_dbl(intercept, slope, loss)) |>
  slice_min(sse)
best

fit <- lm(scores ~ hours)
coef(fit)
sum(resid(fit)^2)
# --8<-- [end:shown]

same_as_python(c(loss(40, 6), loss(50, 3)), "[loss(40, 6), loss(50, 3)]")
same_as_python(unlist(best), "best")
same_as_python(coef(fit), "fit.params")
same_as_python(sum(resid(fit)^2), "fit.ssr")
