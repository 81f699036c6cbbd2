# --8<-- [start:load]
library(broom)
library(dplyr)
library(ggplot2)
library(tidyr)

cars <- as_tibble(mtcars, rownames = "model")
# --8<-- [end:load]

# --8<-- [start:read]
text <- "stone;carat\nA;0,5\nB;-\nC;1,25"
parcel <- read.csv2(text = text, na.strings = "-")
parcel
# --8<-- [end:read]

# --8<-- [start:verbs]
by_cut <- diamonds |>
  filter(carat >= 1) |>
  mutate(per_carat = price / carat) |>
  group_by(cut) |>
  summarise(stones = n(), rate = mean(per_carat)) |>
  arrange(desc(rate))
by_cut
# --8<-- [end:verbs]

# --8<-- [start:reshape]
means <- cars |>
  group_by(cyl, am) |>
  summarise(mpg = mean(mpg), .groups = "drop")
wide <- pivot_wider(means, names_from = am, values_from = mpg)
long <- pivot_longer(wide, -cyl, names_to = "am", values_to = "mpg")
wide
# --8<-- [end:reshape]

# --8<-- [start:fit]
fit <- lm(mpg ~ wt + hp, data = cars)
summary(fit)
confint(fit)
# --8<-- [end:fit]

# --8<-- [start:broom]
overall <- glance(fit)
rows <- augment(fit)
tidy(fit, conf.int = TRUE)
# --8<-- [end:broom]

# --8<-- [start:predict]
new <- tibble(wt = 3, hp = 150)
predict(fit, new, interval = "confidence")
predict(fit, new, interval = "prediction")
# --8<-- [end:predict]

# --8<-- [start:compare]
smaller <- lm(mpg ~ wt, data = cars)
comparison <- anova(smaller, fit)
comparison
# --8<-- [end:compare]

# --8<-- [start:plot]
chart <- ggplot(cars, aes(wt, mpg)) +
  geom_point() +
  geom_smooth(method = "lm", formula = y ~ x) +
  labs(x = "Weight (1,000 lb)", y = "Miles per US gallon")
chart
# --8<-- [end:plot]

# --8<-- [start:missing]
gaps <- tibble(shop = c("a", "a", NA), sales = c(1, NA, 5))
kept <- count(gaps, shop)
mean(gaps$sales)
mean(gaps$sales, na.rm = TRUE)
# --8<-- [end:missing]

# --8<-- [start:spread]
values <- c(2, 4, 9)
sd(values)
values[1]
values[-1]
# --8<-- [end:spread]

# --8<-- [start:ordered]
polynomial <- lm(price ~ carat + cut, data = diamonds)
plain <- mutate(diamonds, cut = factor(cut, ordered = FALSE))
graded <- lm(price ~ carat + cut, data = plain)
coef(graded)
# --8<-- [end:ordered]

# --8<-- [start:power]
curved <- lm(mpg ~ hp + I(hp^2), data = cars)
summary(curved)$r.squared
# --8<-- [end:power]

# --8<-- [start:aic]
AIC(fit)
BIC(fit)
# --8<-- [end:aic]

# --8<-- [start:aliased]
twice <- mutate(cars, wt_again = wt)
aliased <- lm(mpg ~ wt + wt_again, data = twice)
coef(aliased)
# --8<-- [end:aliased]

same_as_python(na.omit(parcel$carat), "parcel['carat'].dropna()")
same_as_python(by_cut$stones, "by_cut['stones']")
same_as_python(by_cut$rate, "by_cut['rate']")
same_as_python(wide[-1], "wide.T")
same_as_python(arrange(long, am, cyl)$mpg, "long['mpg']")
same_as_python(coef(fit), "fit.params")
same_as_python(sqrt(diag(vcov(fit))), "fit.bse")
same_as_python(confint(fit, level = 0.9), "fit.conf_int(alpha=0.1).T")
same_as_python(c(sigma(fit), deviance(fit)), "[np.sqrt(fit.scale), fit.ssr]")
same_as_python(hatvalues(fit), "fit.get_influence().hat_matrix_diag")
same_as_python(cooks.distance(fit), "fit.get_influence().cooks_distance[0]")
same_as_python(tidy(fit, conf.int = TRUE)[-1], "model.tidy().iloc[:, 1:].T")
same_as_python(overall, "overall")
same_as_python(rows$.std.resid, "rows['std_residual']")
same_as_python(predict(fit, new, interval = "confidence"), "predicted.iloc[0, [0, 2, 3]]")
same_as_python(predict(fit, new, interval = "prediction"), "predicted.iloc[0, [0, 4, 5]]")
same_as_python(comparison[2, c("F", "Pr(>F)")], "comparison.loc[1, ['F', 'Pr(>F)']]")
same_as_python(layer_data(chart, 2)[c("ymin", "ymax")], "[low, high]")
same_as_python(mean(gaps$sales, na.rm = TRUE), "gaps['sales'].mean()")
same_as_python(kept$n, "kept")
same_as_python(c(sd(values), values[-1]), "[values.std(ddof=1), *values[1:]]")
same_as_python(coef(graded)[c(1, 3:6, 2)], "graded.params")
same_as_python(head(fitted(polynomial)), "graded.fittedvalues.head(6)")
same_as_python(coef(curved), "curved.params")
same_as_python(c(AIC(fit), BIC(fit)), "[r_aic, r_bic]")
same_as_python(na.omit(coef(aliased)), "as_in_r.dropna()")
