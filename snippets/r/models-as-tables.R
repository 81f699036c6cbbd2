# --8<-- [start:shown]
library(broom)
library(dplyr)
library(ggplot2)

fit <- lm(price ~ carat, data = diamonds)
tidy(fit, conf.int = TRUE)
glance(fit)
head(augment(fit))

slopes <- diamonds |>
  group_by(color) |>
  group_modify(~ tidy(lm(price ~ carat, data = .x), conf.int = TRUE)) |>
  ungroup() |>
  filter(term == "carat")

chart <- ggplot(slopes, aes(color, estimate)) +
  geom_pointrange(aes(ymin = conf.low, ymax = conf.high)) +
  labs(x = "Colour", y = "Slope (US dollars per extra carat)")

# Type the chart's name to draw it.
# --8<-- [end:shown]

same_as_python(coef(fit), "fit.coefficients")
same_as_python(unlist(glance(fit)[c("r.squared", "sigma", "AIC")]), "[r_squared, sigma, aic]")
same_as_python(slopes$estimate, "slopes['estimate']")
same_as_python(layer_data(chart)$ymin, "slopes['conf_low']")
same_as_python(layer_data(chart)$ymax, "slopes['conf_high']")
