# The definitions, examples, phrases and keywords in this file are model-written. The label names
# are those of the study "Understanding COVID-19 Vaccine Campaign on Facebook using Minimal
# Supervision".
description: Themes and moral foundations of Facebook ads about COVID-19 vaccines.
language: en
guidelines: >-
  Read the whole ad and label its main message, not your opinion of it or your guess about who paid
  for it. Most themes cover both sides of an argument: an ad for a mandate and an ad against one are
  both VaccineMandate. Many ads end with "get vaccinated" or "donate"; choose the theme of the
  argument that leads up to that line.


  For the moral foundation, ask which value the ad appeals to in order to persuade, whether it shows
  that value upheld or violated. If it appeals to several, choose the one it leans on most. Choose
  none when it only informs or advertises.
questions:
  - name: theme
    prompt: "What is this ad mainly about?"
    kind: single
    labels:
      - name: EncourageVaccination
        definition: >-
          Urges people to get vaccinated, through an appeal to family or community, a personal story
          or a reward. If the ad mainly says where and when to get a shot, use VaccineRollout; if it
          mainly gives evidence that the shot works, use VaccineEfficacy.
        examples:
          - "Grandma has waited long enough for that hug. Get your COVID-19 shot for the people you love."
          - "I got vaccinated so I could get back to coaching my kids. What's your reason?"
        phrases:
          - "Protect yourself, your family and your community. Get vaccinated against COVID-19 today."
          - "Do your part to end the pandemic. Roll up your sleeve and get the shot."
          - "The COVID-19 vaccine is our best shot at getting back to the people and moments we miss."
          - "I chose to get the vaccine to keep my parents and my children safe, and I hope you will too."
          - "Ready for concerts, ball games and family dinners again? Get your vaccine so we can get back to normal."
          - "Don't wait until it's too late. With the Delta variant spreading, now is the time to get vaccinated."
          - "Get vaccinated for a chance to win cash prizes, a gift card or a college scholarship."
          - "Talk to your friends and loved ones about why getting the COVID vaccine matters."
          - "It's okay to have questions about the COVID-19 vaccines. Talk to your doctor and make the choice to get protected."
          - "Parents, keep your kids healthy and in the classroom this year by getting them vaccinated."
          - "As a nurse, I've seen what this virus does. Please, get your shot."
          - "Hear from neighbors who were hesitant at first about why they decided to get vaccinated."
          - "Celebrate the holidays together safely. Make sure the whole family is vaccinated and boosted."
          - "Wear a mask, wash your hands, keep your distance and get the vaccine when it's your turn."
          - "Take the pledge to get vaccinated and help us stop the spread."
          - "Young and healthy? You still need the COVID vaccine. Do it for someone you love."
          - "Doctors and community leaders are urging everyone to get vaccinated as soon as possible."
          - "I just got my COVID-19 shot! It was quick and easy. Join me, and let's beat this virus together."
          - "Don't skip your second dose. Finish the job and get fully protected."
          - "Protégete a ti y a tu familia. Vacúnate contra el COVID-19."
          - "If you are pregnant, older or have a chronic condition, don't take chances. Get the vaccine."
          - "Farmers, athletes and business owners tell why they chose to be vaccinated."
          - "Stay up to date on your flu shot and your family's other recommended vaccines."
        keywords:
          ["do your part", "protect yourself", "protect your family", "loved ones",
           "back to normal", "best shot", "get your shot", "get the shot", "stop the spread",
           "your turn", "don't wait", "gift card*", "chance to win", "sweepstakes", "lottery",
           "got vaccinated", "vacúnate", "sleeve", "sleeves", "get vaccinated",
           "getting vaccinated", "get vaxxed", "vax up", "our part", "protect those",
           "protect others", "protect each other", "people you love", "our shot",
           "end the pandemic", "end this pandemic", "we can do this", "hug", "hugs", "prize*",
           "incentive*", "hesitant", "talk to your doctor"]

      - name: VaccineMandate
        definition: >-
          Argues for or against, or reports on, a requirement to be vaccinated or to show proof of
          it, at work, at school or in public places. An attack on officials that is not mainly
          about a requirement is GovDistrust.
        examples:
          - "Nobody should have to choose between a paycheck and a shot. Add your name to stop the vaccine mandate."
          - "Starting Monday, diners and gym members in the city must show proof of vaccination."
        phrases:
          - "Sign the petition to stop Biden's unconstitutional vaccine mandate."
          - "Say no to vaccine passports. Americans should never have to show their papers to live their lives."
          - "Nurses, police officers and firefighters are being fired for refusing the COVID vaccine."
          - "Getting vaccinated should be a personal choice, never forced by the government."
          - "Do you support requiring the COVID-19 vaccine? Take our poll on vaccine mandates."
          - "Employers with 100 or more workers must require vaccination or weekly testing under the new OSHA rule."
          - "Proof of vaccination or a negative test is required to enter restaurants, gyms and theaters."
          - "Vaccine requirements keep workplaces safe, and it is time we adopted them here."
          - "Parents, not school boards, should decide. No forced COVID shots or masks for our kids."
          - "The university will require all students and staff to be vaccinated before returning to campus."
          - "I introduced a bill to ban vaccine mandates and defend medical freedom."
          - "A federal judge has blocked the vaccine mandate after states filed a lawsuit."
          - "Our troops should not be discharged from the military for declining a vaccine."
          - "Tell the school district to make vaccination mandatory for teachers."
          - "Can your boss legally make you get the vaccine? Know your rights as an employee."
          - "The governor announced that state employees and health care workers must be vaccinated by the deadline."
          - "No more lockdowns, no more mask mandates, no more forced vaccinations."
          - "Airlines may soon ask travelers for a digital vaccine pass before they fly."
          - "Compulsory vaccination will crush small businesses and worsen the worker shortage."
        keywords:
          ["mandat*", "passport*", "proof of vaccination", "vaccine requirement*",
           "vaccination requirement*", "forced", "forcing", "compulsory", "medical freedom",
           "medical choice", "personal choice", "osha", "unconstitutional", "no jab no job",
           "require vaccin*", "being fired", "be fired", "lose their job*", "lose your job",
           "terminat*", "discharg*", "require", "requires", "requiring", "required to",
           "requirement*", "vaccination status", "medical decision*", "informed consent", "tyran*",
           "overreach*", "not comply", "health freedom"]

      - name: VaccineEquity
        definition: >-
          Concerns who is left out of vaccination, by race, income, disability, place or country,
          and efforts to close that gap. General news of sites and eligibility is VaccineRollout.
        examples:
          - "Rich nations are on their third dose while most nurses in Africa still wait for a first. Demand that vaccines be shared."
          - "Black and Latino neighborhoods were hit hardest by COVID, yet they have received the fewest doses."
        phrases:
          - "Everyone deserves equal access to the COVID-19 vaccine, no matter their race, income or zip code."
          - "Communities of color are being vaccinated at lower rates because of barriers to access."
          - "Wealthy countries are hoarding vaccines while poor countries go without."
          - "Tell drug companies to waive their patents and share the vaccine recipe with the world."
          - "Donate today to help deliver COVID-19 vaccines to the world's most vulnerable people."
          - "The pandemic won't end anywhere until vaccines reach people everywhere. Support global vaccine equity."
          - "We are fighting for a fair and equitable vaccine distribution that puts the hardest hit communities first."
          - "Rural residents live hours from the nearest vaccine provider and are being left behind."
          - "Homebound seniors and people with disabilities are struggling to get access to a shot."
          - "Farmworkers and immigrants deserve the vaccine regardless of immigration status or language."
          - "COVID-19 exposed deep racial disparities in our health care system."
          - "A history of medical racism has left many Black Americans wary of the vaccine."
          - "Grants will help local organizations bring vaccines to underserved neighborhoods."
          - "Urge Congress to send surplus doses to low-income nations through COVAX."
          - "Refugees, prisoners and homeless people must not be forgotten in the vaccination effort."
          - "Well-connected donors jumped the line for shots while essential workers waited."
          - "No internet, no car and no paid time off should not mean no vaccine."
          - "Tribal nations are working to close the vaccination gap in Native communities."
          - "India is facing a devastating COVID surge and urgently needs vaccines and oxygen."
        keywords:
          ["equit*", "inequit*", "inequalit*", "disparit*", "underserved", "equal access",
           "communities of color", "people of color", "marginalized", "low income",
           "poor countries", "poorest", "rich countries", "wealthy countries",
           "developing countries", "covax", "patent*", "hoard*", "racial", "racism", "barriers",
           "refugee*", "people's vaccine", "latino*", "black communit*", "black and brown",
           "hardest hit", "left behind", "fair share", "around the world", "africa", "unicef",
           "farmworker*", "disabilities", "tuskegee", "monopol*"]

      - name: VaccineEfficacy
        definition: >-
          Makes a claim about how well vaccines work or how safe they are, for or against, including
          protection from variants and its waning. Particular side effects are VaccineSymptom; how
          vaccines are made and approved is VaccineDevelopment.
        examples:
          - "New research shows two doses cut the risk of hospitalization from COVID by about 90%."
          - "If the vaccine works so well, why are so many vaccinated people still catching the virus?"
        phrases:
          - "COVID-19 vaccines are safe and effective."
          - "The vaccines are highly effective at preventing severe illness, hospitalization and death."
          - "Unvaccinated people are many times more likely to die of COVID-19 than those who are vaccinated."
          - "Studies show that the shots still protect against the Delta and Omicron variants."
          - "Vaccine protection wanes after several months, and a booster restores it."
          - "Breakthrough infections are rare and usually mild in fully vaccinated people."
          - "The vaccine does not stop you from catching or spreading the virus."
          - "Nearly all the COVID patients in our intensive care unit are unvaccinated."
          - "Pfizer, Moderna or Johnson & Johnson: which vaccine gives the best protection?"
          - "Millions of people have safely received the vaccine, and the evidence is clear that it works."
          - "Doctors explain why the COVID vaccine is safe for children and during pregnancy."
          - "Vaccines work. They wiped out smallpox, beat back polio and save millions of lives every year."
          - "A study found that two doses sharply reduce the risk of being hospitalized with COVID."
          - "How long does protection from the COVID vaccine last?"
          - "Being vaccinated lowers your chance of infection and of passing the virus to others."
          - "The shots are failing against new strains, and their effectiveness keeps dropping."
          - "Is the COVID-19 vaccine safe? Medical experts review the evidence."
          - "People with weak immune systems may get less protection from two doses."
          - "It takes two weeks after your final dose for the vaccine to be fully effective."
        keywords:
          ["effective", "effectiveness", "efficacy", "ineffective", "breakthrough case*",
           "breakthrough infection*", "severe illness", "serious illness", "severe disease",
           "waning", "wanes", "vaccines work", "vaccines are safe", "vaccine is safe",
           "times more likely", "vaccine works", "shots work", "protection against",
           "protects against", "less likely", "new study", "study finds", "study shows",
           "safety data"]

      - name: GovDistrust
        definition: >-
          Accuses the government, a politician or a health agency of lying, incompetence or abuse of
          power in the pandemic. If the complaint is mainly about a vaccine requirement, use
          VaccineMandate; if the ad mainly asks for a vote, use Vote.
        examples:
          - "They told us two weeks. Then they changed the story again and again. Fauci and the CDC have lost America's trust."
          - "The governor bungled the pandemic from day one, then hid the numbers. We deserve answers."
        phrases:
          - "Fauci lied to the American people and must be fired."
          - "The CDC keeps flip-flopping on its guidance. Why should we believe anything it says?"
          - "Biden promised to shut down the virus, and he has failed."
          - "Our governor botched the vaccine rollout, and people died because of that failed leadership."
          - "Trump downplayed the pandemic, ignored the scientists and left us without a plan."
          - "Power-hungry politicians are using COVID as an excuse to control your life."
          - "Officials covered up nursing home deaths. Demand an investigation and hold them accountable."
          - "Republican leaders are playing politics with the pandemic and putting lives at risk."
          - "Radical Democrats ignore their own COVID rules while they lecture the rest of us."
          - "Washington bureaucrats are in the pocket of Big Pharma."
          - "What is the government hiding about the Wuhan lab and the origins of the virus?"
          - "Many people refuse the shot because they simply don't trust the government."
          - "The White House wants to send agents door to door to check who is vaccinated."
          - "The administration lets migrants cross the border untested while it locks down citizens."
          - "The governor handed vaccine contracts to campaign donors. This is corruption."
          - "The government is working with Big Tech to silence anyone who questions its COVID policies."
          - "State officials wasted millions in taxpayer money on a chaotic pandemic response."
          - "The governor mishandled the pandemic and concealed the true numbers from the public."
          - "Recall the governor who closed our schools and destroyed our businesses."
        keywords:
          ["lied", "lying", "corrupt*", "cover up", "covered up", "coverup", "botched", "bungled",
           "incompeten*", "failed leadership", "hypocri*", "fire fauci", "power grab",
           "power hungry", "bureaucrat*", "playing politics", "mismanag*", "accountable",
           "distrust", "radical left", "wuhan", "failed", "failure*", "flip flop*", "hiding",
           "misled", "scandal*", "resign", "out of touch", "disastrous", "chaos", "undermin*",
           "voted against", "voted no", "open border*", "pay to play"]

      - name: GovTrust
        definition: >-
          Praises or expresses confidence in the government, a leader or a health agency for their
          handling of the pandemic. An ad mainly about the contents of a relief or reopening policy
          is CovidPlan.
        examples:
          - "Thank you, Governor, for listening to the scientists and leading our state through this crisis."
          - "President Biden said he would get shots in arms, and he delivered. That's what leadership looks like."
        phrases:
          - "Thanks to President Biden's leadership, millions of Americans are vaccinated and the country is back on track."
          - "The administration kept its promise and beat its goal of 100 million shots in 100 days."
          - "Our governor followed the science and made the tough calls that saved lives."
          - "Add your name to thank Dr. Fauci for his service to our country."
          - "We trust the CDC and our public health officials to guide us through the pandemic."
          - "President Trump deserves the credit for delivering vaccines in record time."
          - "Do you approve of the job Joe Biden and Kamala Harris are doing on COVID-19?"
          - "Democrats are delivering results and getting the pandemic under control."
          - "Thank your senator for fighting to bring more vaccines to our state."
          - "The mayor's steady leadership made our city a national model for the COVID response."
          - "We finally have a competent White House that tells the truth and listens to experts."
          - "I'm proud to stand with our governor, who put seniors first and kept our state strong."
          - "Our county health department has done an outstanding job in this crisis."
          - "As your representative, I worked with federal and state officials to secure more doses for our district."
          - "The success of the vaccination campaign shows that government can work for the people."
          - "The National Guard and FEMA stepped up when we needed them, and we are grateful."
          - "Join me for a town hall with state health officials for trusted guidance on the pandemic response."
          - "The president got his shot on camera to build public confidence."
        keywords:
          ["thanks to president", "thanks to governor", "thank you president", "thank you governor",
           "biden's leadership", "strong leadership", "steady leadership", "real leadership",
           "promises kept", "followed the science", "trust the cdc", "delivering results",
           "deserves credit", "back on track", "shots in arms", "proud to stand",
           "thanks to * biden", "thank him", "thank her", "thank president", "thank gov*",
           "is delivering", "are delivering", "leads the nation", "under governor",
           "under president"]

      - name: VaccineRollout
        definition: >-
          Gives practical news of vaccine supply and access: sites, appointments, opening hours and
          who is eligible. An appeal with little practical detail is EncourageVaccination; counts of
          doses given are VaccineStatus.
        examples:
          - "Free vaccine clinic this Saturday, 9 to 2, at the high school gym. Walk-ins welcome, no insurance needed."
          - "Residents 50 and older can book a COVID-19 vaccine appointment starting Monday."
        phrases:
          - "COVID-19 vaccine appointments are available now. Schedule yours online or by phone."
          - "Join us for a free walk-in vaccination clinic this weekend. No appointment necessary."
          - "Everyone 16 and older is now eligible for the COVID-19 vaccine."
          - "Find a vaccination site near you by entering your zip code."
          - "A new drive-through mass vaccination site opens at the fairgrounds on Tuesday."
          - "The state is moving to Phase 1B, which includes teachers, essential workers and people over 65."
          - "Pre-register for the vaccine and we will notify you when it is your turn."
          - "CVS, Walgreens and Walmart pharmacies are now offering COVID shots."
          - "Booster doses are now available to adults six months after their second dose."
          - "Children ages 5 to 11 can now get the Pfizer vaccine at pediatric clinics and schools."
          - "The vaccine is free, and you do not need an ID or health insurance."
          - "Our mobile vaccine van is coming to your neighborhood. See the dates and locations."
          - "Need a ride to your vaccine appointment? Call the hotline for free transportation."
          - "Shipment delays and limited supply have forced the county to reschedule vaccine appointments."
          - "Here is what you need to know about when, where and how to sign up for the vaccine."
          - "The first doses have arrived and are going to hospital staff and long-term care residents."
          - "The health department is offering free COVID testing and vaccinations at the community center."
          - "Volunteers are needed to help staff local vaccination centers."
          - "Join our virtual town hall for answers about vaccine distribution and availability in our area."
          - "Vacunas gratis contra el COVID-19 cerca de usted. Haga su cita hoy."
        keywords:
          ["appointment*", "eligib*", "clinic", "clinics", "walk in", "walk-in*", "drive through",
           "drive-thru", "vaccination site*", "vaccine site*", "near you", "pharmacy", "pharmacies",
           "schedule", "preregist*", "pre-regist*", "phase 1a", "phase 1b", "rollout", "shipment*",
           "hotline", "and older", "now available", "locations", "pop up", "mobile unit*",
           "on site", "distribution", "free ride*", "vaccination event*", "vaccine event*",
           "find a vaccine", "vaccine finder", "waitlist", "no insurance", "registration",
           "saturday"]

      - name: VaccineSymptom
        definition: >-
          Describes side effects or injuries after vaccination, whether to reassure or to warn. A
          general claim that vaccines are safe is VaccineEfficacy; a myth such as altered DNA is
          VaccineMisinformation.
        examples:
          - "A sore arm and a day of chills are normal after your shot. Here's how to feel better."
          - "Regulators are looking into reports of heart inflammation in teenage boys after the second dose."
        phrases:
          - "Common side effects of the COVID vaccine include a sore arm, tiredness, headache and fever."
          - "Mild side effects are a normal sign that your body is building protection, and they pass in a few days."
          - "The Johnson & Johnson vaccine was paused after reports of rare blood clots."
          - "Cases of myocarditis have been reported in young men after mRNA vaccination."
          - "Health agencies are investigating heart inflammation in teens after their second shot."
          - "Severe allergic reactions are rare, which is why you wait 15 minutes after the shot."
          - "I had chills and body aches after my second dose but felt fine the next day."
          - "Were you injured by a vaccine? You may be entitled to compensation."
          - "Thousands of adverse events after COVID vaccination have been reported to VAERS."
          - "A family wants answers after a healthy woman died days after her vaccine."
          - "Worried about long-term side effects from the shot? Here is what doctors know."
          - "Some women notice changes to their periods after being vaccinated."
          - "The FDA added a warning about Guillain-Barré syndrome, a rare nerve disorder, to the vaccine."
          - "Can I take ibuprofen or Tylenol for pain after my vaccination?"
          - "Swollen lymph nodes or a rash at the injection site can appear after the shot."
          - "Are the side effects of the booster worse than those of the second dose?"
          - "People describe seizures, paralysis and ringing ears that began after their COVID shots."
          - "When should you call a doctor about a reaction to the vaccine?"
          - "What side effects should parents expect after their child's COVID shot?"
        keywords:
          ["side effect*", "side-effect*", "adverse", "sore arm", "soreness", "fever", "chills",
           "fatigue", "headache*", "myocarditis", "heart inflammation", "blood clot*", "allergic",
           "anaphyla*", "vaers", "vaccine injur*", "guillain", "swollen", "injection site",
           "paralysis"]

      - name: VaccineStatus
        definition: >-
          Reports where things stand: vaccination rates, doses given, case counts and similar
          updates. News of how to get a shot is VaccineRollout; figures used to show that vaccines
          work are VaccineEfficacy.
        examples:
          - "As of Friday, 58% of county residents are fully vaccinated, up two points from last week."
          - "Today's COVID update: 412 new cases, 6 deaths and 9,800 doses administered."
        phrases:
          - "More than 70 percent of adults have received at least one dose of a COVID-19 vaccine."
          - "The state has now administered over five million vaccine doses."
          - "Here are today's coronavirus numbers: new cases, hospitalizations, deaths and vaccinations."
          - "See how your county's vaccination rate compares on our interactive map."
          - "The pace of vaccinations has slowed as demand drops."
          - "Our state ranks near the bottom in the share of residents who are fully vaccinated."
          - "COVID cases are surging again as the Delta variant spreads through areas with low vaccination rates."
          - "The city reached a milestone this week, with half of its population vaccinated."
          - "A new survey finds that one in four Americans does not plan to get the vaccine."
          - "Follow our live updates for the latest news on the coronavirus and vaccines."
          - "The country is likely to miss its July 4 vaccination target."
          - "Hospitals are near capacity as the number of COVID patients hits a record high."
          - "Health officials have confirmed the first case of the Omicron variant in the state."
          - "Infections and the test positivity rate fell for the third week in a row."
          - "The U.S. death toll from COVID-19 has passed 600,000."
          - "Our vaccine tracker shows which countries have vaccinated the most people."
          - "Data show that only a third of teens and young adults have been vaccinated so far."
          - "Watch the weekly COVID-19 briefing for an update on local case counts and vaccination progress."
        keywords:
          ["vaccination rate*", "doses administered", "new cases", "case count*", "positivity",
           "death toll", "dashboard", "tracker", "milestone", "statistics", "live updates",
           "latest numbers", "percent of residents", "percent of adults", "per capita", "ranks",
           "received at least one", "covid update*", "covid 19 update*", "coronavirus update*",
           "latest news", "briefing", "doses given", "been administered", "of residents",
           "of adults", "confirmed cases", "active cases", "hospitalizations", "new poll"]

      - name: VaccineReligion
        definition: >-
          Links vaccination to faith: religious leaders' advice, moral objections or religious
          exemptions. An objection to a requirement on grounds other than faith is VaccineMandate.
        examples:
          - "Our pastor got his shot and says it's one way to love your neighbor as Jesus taught."
          - "Christians should not be made to take a vaccine that violates their conscience before God."
        phrases:
          - "Getting vaccinated is a way to live out our faith and love our neighbor."
          - "Pope Francis urges Catholics to receive the COVID vaccine."
          - "Pastors, rabbis and imams are encouraging their congregations to get the shot."
          - "Learn how to request a religious exemption from the COVID vaccine."
          - "Pro-life believers object to vaccines tested on cell lines from aborted babies."
          - "I put my trust in God, not in a vaccine."
          - "The vaccine is an answer to our prayers and a gift from God."
          - "Is the COVID vaccine the mark of the beast? What the Bible says about the end times."
          - "Muslim scholars say the vaccine is halal and does not break the Ramadan fast."
          - "Why are so many evangelical Christians hesitant about vaccination?"
          - "Black churches are leading the effort to build confidence in the vaccine."
          - "Defend the religious liberty of workers whose beliefs forbid the shot."
          - "Bishops say it is morally acceptable to take the Pfizer and Moderna vaccines."
          - "Jewish law teaches that saving a life comes first, and that includes being vaccinated."
          - "Faith and science go together. Join clergy and doctors for a conversation on vaccines."
          - "Get vaccinated so that we can safely worship together again."
          - "My body is a temple of the Holy Spirit, and I will not put this injection in it."
          - "Pray for our nation and for healing from this pandemic."
        keywords:
          ["religio*", "faith", "god", "jesus", "christian*", "catholic*", "evangelical*", "pope",
           "bishop*", "pastor*", "rabbi", "rabbis", "imam*", "clergy", "congregation*", "bible",
           "biblical", "pray*", "halal", "ramadan", "worship*", "fetal cell*", "aborted"]

      - name: VaccineDevelopment
        definition: >-
          Covers how vaccines are researched, tested, authorized and manufactured, and the science
          behind them. How well they protect once in use is VaccineEfficacy.
        examples:
          - "How did scientists make a COVID vaccine in under a year? It started with decades of mRNA research."
          - "An FDA panel meets Thursday to review trial data and decide whether to authorize the new shot."
        phrases:
          - "The COVID-19 vaccines were developed quickly, but no steps were skipped in testing."
          - "Tens of thousands of volunteers from diverse backgrounds took part in the clinical trials."
          - "The FDA has granted full approval to the Pfizer-BioNTech vaccine."
          - "The drugmaker has applied for emergency use authorization for its coronavirus vaccine."
          - "How do mRNA vaccines work? They teach your cells to make a harmless spike protein."
          - "Decades of scientific research laid the groundwork for these vaccines."
          - "Enroll in a paid research study of an investigational COVID-19 vaccine."
          - "Moderna has begun testing its vaccine in young children."
          - "Meet the scientists who invented the technology behind the COVID vaccine."
          - "America's biopharmaceutical companies worked around the clock to discover vaccines and treatments."
          - "Drug price controls would threaten the innovation that gave us COVID vaccines."
          - "These experimental shots were rushed to market without long-term studies."
          - "Manufacturers are expanding factories to produce billions of vaccine doses."
          - "Operation Warp Speed invested billions in vaccine research and production."
          - "Researchers are working on next-generation vaccines, including a nasal spray and a variant-specific shot."
          - "Strong intellectual property protections make medical breakthroughs like vaccines possible."
          - "What ingredients are in the vaccine, and how is it made?"
          - "Monkeys, sharks and horseshoe crabs are being used in laboratories to develop and test vaccines."
          - "An independent advisory committee voted to recommend authorizing the vaccine."
        keywords:
          ["clinical trial*", "trial data", "phase 3", "fda approv*", "full approval",
           "emergency use", "authoriz*", "mrna", "developed", "development", "biopharma*",
           "innovation*", "manufactur*", "warp speed", "laborator*", "investigational", "rushed",
           "research study", "vaccine research", "of research", "fda", "trials", "scientists",
           "drugmaker*"]

      - name: CovidPlan
        definition: >-
          Concerns policy for relief, recovery or reopening, such as stimulus bills, aid and the
          lifting of restrictions, for or against. Praise or blame aimed at a leader rather than a
          policy is GovTrust or GovDistrust.
        examples:
          - "The American Rescue Plan means $1,400 checks, help for small businesses and money to reopen schools."
          - "Capacity limits end June 15 under the state's reopening plan. Here's what changes."
        phrases:
          - "The American Rescue Plan funds vaccinations, sends relief checks to families and gets people back to work."
          - "Tell Congress to pass COVID relief now."
          - "I voted for the relief package because working families and small businesses need help."
          - "The $1.9 trillion stimulus bill is full of wasteful spending that has nothing to do with COVID."
          - "Our recovery plan will speed up vaccinations, reopen schools and rebuild the economy."
          - "The governor will lift restrictions and fully reopen the state once vaccination goals are met."
          - "Small businesses hurt by the pandemic can apply for grants and forgivable loans."
          - "Emergency rental assistance and extended unemployment benefits are available to those affected by COVID-19."
          - "The president has laid out a national strategy on testing, masks and vaccines to defeat the virus."
          - "Schools need funding for ventilation and testing to return safely to in-person learning."
          - "It is time to end the shutdowns and reopen our economy."
          - "The city council is deciding how to spend millions in federal pandemic aid."
          - "The expanded child tax credit is putting money in parents' pockets as we recover."
          - "Essential workers deserve hazard pay and paid sick leave in the next COVID bill."
          - "New CDC guidelines say when masks are needed indoors and at gatherings."
          - "The state budget invests in public health, jobs and pandemic recovery."
          - "We must build back better and prepare for the next pandemic."
          - "Travel restrictions and quarantine rules will be eased as borders reopen."
          - "Thank your member of Congress for passing a rescue package with direct payments and vaccine funding."
        keywords:
          ["rescue plan", "relief", "stimulus", "reopen*", "recovery plan", "economic recovery",
           "build back better", "cares act", "unemployment", "rental assistance", "tax credit*",
           "direct payment*", "trillion", "hazard pay", "paid leave", "capacity limit*",
           "lift restrictions", "eviction*", "in person learning", "open schools",
           "open the schools", "federal funds", "state budget", "covid package",
           "small business grant*", "emergency order*"]

      - name: VaccineMisinformation
        definition: >-
          Spreads, debunks or discusses myths, rumors and conspiracy theories about vaccines.
          Reports of recognized side effects are VaccineSymptom, and a plain statement that vaccines
          work is VaccineEfficacy.
        examples:
          - "Myth: the COVID vaccine changes your DNA. Fact: it can't. Don't let rumors make the decision for you."
          - "Anti-vax lies are going viral, and social media companies are cashing in. Tell them to stop."
        phrases:
          - "There is a lot of misinformation about COVID-19 vaccines. Get the facts from trusted sources."
          - "Doctors debunk the most common myths about the vaccine."
          - "No, the vaccine does not contain a microchip or make you magnetic."
          - "The claim that COVID vaccines cause infertility is false."
          - "Can the shot alter your DNA or give you COVID? We separate fact from fiction."
          - "Tell Facebook to stop the spread of anti-vaccine disinformation."
          - "Fox News hosts are pushing deadly lies about vaccines."
          - "Conspiracy theories on social media are fueling vaccine hesitancy."
          - "Learn how to spot fake news about vaccines before you share it."
          - "Fact check: a viral video makes misleading claims about vaccine deaths."
          - "The pandemic is a hoax planned by Bill Gates and global elites to inject everyone."
          - "Watch the censored documentary that exposes the truth they are hiding about the jab."
          - "This injection is not a vaccine. It is gene therapy and poison."
          - "Ivermectin is the COVID cure they don't want you to know about."
          - "Anti-vaxxers are making money by spreading false health claims."
          - "How do you talk to a relative who believes vaccine rumors?"
          - "Beware of vaccine scams and fake vaccination cards sold online."
          - "A politician was suspended from Twitter for posting falsehoods about COVID vaccines."
        keywords:
          ["misinform*", "disinform*", "myth", "myths", "debunk*", "conspirac*", "rumor*", "hoax*",
           "fact check*", "fake news", "false claim*", "falsehood*", "microchip*", "5g", "dna",
           "infertil*", "ivermectin", "bill gates", "anti-vax*", "antivax*", "plandemic",
           "gene therapy", "fiction", "censor*", "scam*", "big tech"]

      - name: NaturalImmunity
        definition: >-
          Discusses immunity from past infection or from the body's own defenses, whether as a
          substitute for vaccination or as not enough. Protection from the vaccine alone is
          VaccineEfficacy.
        examples:
          - "I already had COVID and I have the antibodies to prove it. Why doesn't natural immunity count?"
          - "Recovered from COVID? Immunity from infection can fade, so doctors still recommend the shot."
        phrases:
          - "Natural immunity is stronger and lasts longer than vaccine immunity."
          - "People who have recovered from COVID don't need to be vaccinated."
          - "Do I still need the vaccine if I have already had COVID-19?"
          - "Why do health officials keep ignoring natural immunity?"
          - "An Israeli study found that prior infection protects better than two doses."
          - "Natural immunity fades, and people who have recovered can be reinfected."
          - "I trust my own immune system to fight off the virus."
          - "Get an antibody test to find out whether you are already immune."
          - "Proof of a previous infection should count the same as a vaccine card."
          - "Letting the virus spread to reach herd immunity would cost countless lives."
          - "Healthy people should catch the virus and build herd immunity naturally."
          - "Strengthen your immune system naturally with vitamin D, zinc, exercise and sleep."
          - "How long do antibodies last after a coronavirus infection?"
          - "Doctors recommend the shot even after you recover from COVID, because immunity from infection fades."
          - "Hybrid immunity from infection plus vaccination gives the broadest defense."
          - "T cells and memory B cells remember the virus long after you recover."
          - "Relying on natural immunity is a gamble, because you have to survive the infection first."
          - "A professor with naturally acquired immunity says vaccination is medically unnecessary for him."
          - "Lawmakers propose a bill to recognize immunity from past COVID infection."
        keywords:
          ["natural immunity", "naturally immune", "naturally acquired", "hybrid immunity",
           "prior infection*", "previous infection*", "past infection*", "previously infected",
           "already had covid", "recovered from covid", "reinfect*", "antibody test*",
           "my immune system", "t cells", "vitamin d", "zinc"]

      - name: Vote
        definition: >-
          Asks people to vote or to back a candidate, or informs them about an election, with
          vaccines or the pandemic as one of the issues. Praise or blame of an official with no
          electoral appeal is GovTrust or GovDistrust.
        examples:
          - "I'm running for state senate to get us through COVID and back on our feet. I'd be honored to have your vote on November 2."
          - "Got your shot? Now get your ballot. Early voting starts Saturday."
        phrases:
          - "Vote on Election Day for leaders who will end this pandemic."
          - "I'm running for Congress, and I am asking for your vote."
          - "Vote no on the recall. Our progress against COVID is on the ballot."
          - "Return your mail-in ballot today and make your voice heard."
          - "Early voting is open. Find your polling place and make a plan to vote."
          - "Get vaccinated and get registered to vote."
          - "My opponent is wrong on vaccines and too extreme to be our governor."
          - "Chip in before the midnight deadline to help our campaign flip this seat."
          - "Re-elect the mayor who got our city through COVID."
          - "Elect school board candidates who will listen to parents on masks and vaccines."
          - "The candidates clashed over COVID vaccines in last night's debate."
          - "Doctors and nurses endorse this candidate in the upcoming primary."
          - "Remember how they handled the pandemic, and vote them out in November."
          - "Control of the Senate, and with it vaccine funding, depends on the Georgia runoff."
          - "If they can ask for a vaccine card, they can ask for voter ID."
          - "Protect voting rights so that everyone can cast a ballot safely during the pandemic."
          - "Polls show a tight race for governor, with the pandemic a top issue for voters."
          - "Volunteer to knock on doors and get out the vote in the special election."
        keywords:
          ["vote", "voter*", "ballot*", "election*", "elect", "reelect*", "polling place*",
           "running for", "my opponent", "endorse*", "runoff", "midterm*", "candidates",
           "early voting", "voting rights", "my campaign", "campaign for", "re-elect*",
           "polls are open", "polls close", "candidate for", "flip this", "recall"]

  - name: foundation
    prompt: "Which moral value does this ad mainly appeal to?"
    kind: single
    fallback: none
    labels:
      - name: care/harm
        definition: >-
          Appeals to protecting people from illness and suffering, or condemns those who cause it.
          If the appeal is to duty or pride in a group rather than to people's well-being, use
          loyalty/betrayal.
        examples:
          - "Your newborn can't be vaccinated yet. Get the shot to keep her safe."
          - "Too many families have lost someone to this virus. The vaccine can spare yours that pain."
        phrases:
          - "Get vaccinated to protect yourself and the people you love."
          - "COVID-19 vaccines save lives and keep people out of the hospital."
          - "Keep your children safe and healthy with the COVID vaccine."
          - "Your shot shields the elderly, the sick and those most vulnerable to the virus."
          - "I lost my father to COVID. I don't want anyone else to suffer like that."
          - "Getting the vaccine is an act of love and kindness."
          - "The vaccine is safe and effective, and it prevents serious illness and death."
          - "Exhausted nurses are watching patients die from a preventable disease."
          - "Families are hurting in this pandemic, and they need relief now."
          - "Your donation brings lifesaving vaccines and medical care to children in need."
          - "Reckless pandemic decisions are putting lives in danger."
          - "These shots have injured people, and the victims are suffering without help."
          - "Dangerous lies about vaccines are killing people."
          - "The Delta variant is deadly and highly contagious. Don't risk your health."
          - "Lockdowns and school closures have harmed our kids' mental health."
          - "Pregnant women face a higher risk from COVID. Vaccination protects both mother and baby."
          - "We care about your health, and we are here to help you stay well."
          - "Stop the spread and keep each other safe: mask up and get your shot."
          - "Long COVID can leave you sick for months. Protect yourself."
          - "Check on older neighbors and help them get the care they need."
          - "I fought for funding that helps working families, seniors and small businesses get through the pandemic."
          - "Don't put it off. Get your COVID-19 vaccine or booster today and stay healthy."
        keywords:
          ["protect*", "safer", "safety", "unsafe", "harm", "harms", "harmed", "harmful", "hurt*",
           "suffer*", "caring", "care for", "care about", "take care", "compassion*", "kindness",
           "loved ones", "save lives", "saves lives", "saving lives", "lifesaving", "vulnerable",
           "danger*", "endanger*", "deadly", "kill*", "dying", "injur*", "victim*", "pain",
           "painful", "grief", "griev*", "cruel*", "heal", "healing", "shield*", "at risk",
           "tragedy", "tragic", "heartbreak*", "devastat*", "wellbeing", "struggling",
           "keep * safe", "keeping * safe", "keep * * safe", "safe and effective",
           "each other safe", "healthy", "you love", "your family", "my family", "our families",
           "families", "grandma*", "grandparent*", "severe illness", "serious illness",
           "ventilator*", "icu", "sick", "risk", "stop the spread", "slow the spread", "relief",
           "in need"]

      - name: fairness/cheating
        definition: >-
          Appeals to equal treatment, justice or honest dealing, or condemns discrimination, fraud
          and profiteering. An objection to being coerced, rather than to being treated unequally,
          is liberty/oppression.
        examples:
          - "Your zip code shouldn't decide whether you get a vaccine. Everyone deserves a fair shot."
          - "Taxpayers paid for the research, and drug companies are pocketing billions. That's a rigged deal."
        phrases:
          - "Everyone deserves fair and equal access to the COVID-19 vaccine."
          - "It is unjust for rich countries to hoard doses while poor countries have none."
          - "Black and Latino communities were hit hardest and are still last in line for vaccines."
          - "Big Pharma is putting profits over people and price gouging on vaccines."
          - "The wealthy and well connected cut the vaccine line."
          - "Where you live and what you earn shouldn't decide whether you can get a vaccine."
          - "End the vaccine monopolies and waive the patents so that every nation can make doses."
          - "Treating the unvaccinated as second-class citizens is discrimination."
          - "Politicians follow one set of COVID rules and impose another on everyone else."
          - "We are removing barriers so that underserved neighborhoods get their fair share of shots."
          - "Health care is a human right, regardless of income, race or immigration status."
          - "Essential workers risked everything and deserve fair pay and priority for the vaccine."
          - "Scammers are cheating people with fake vaccine cards and bogus appointments."
          - "Pandemic relief money went to fraud and political favors instead of those who earned it."
          - "Systemic racism drives health disparities, and we demand justice."
          - "It is not fair that vaccinated people pay the price for those who refuse."
          - "Billionaires got richer during the pandemic and should pay their share."
          - "People with disabilities have been unfairly left out of the vaccine rollout."
          - "Vaccine makers should be liable in court like any other company."
        keywords:
          ["fair", "fairly", "fairness", "unfair*", "equal", "equally", "equality", "unequal",
           "inequalit*", "equit*", "inequit*", "justice", "injustice*", "unjust*", "discriminat*",
           "disparit*", "racism", "racist", "bias*", "cheat*", "fraud*", "scam*", "rigged",
           "greed*", "profiteer*", "gouging", "hoard*", "monopol*", "double standard*", "hypocri*",
           "favoritism", "underserved", "marginalized", "left behind", "left out", "second class",
           "segregat*", "dishonest*", "exploit*", "privilege*", "cut the line", "jump the line",
           "impartial*", "everyone deserves", "equal access", "richest", "poorest", "wealthy",
           "rich countries", "low income", "communities of color", "latino*", "barriers", "profit*",
           "corrupt*", "bailout*", "for thee"]

      - name: loyalty/betrayal
        definition: >-
          Appeals to solidarity with a community, team, party or nation, or condemns those who let
          it down. Concern for people's health with no stress on belonging is care/harm.
        examples:
          - "This town has always pulled together. Let's do it again: take one for the team and get your shot."
          - "They called us heroes last year. Now they've turned their backs on us."
        phrases:
          - "We are all in this together. Do your part for our community."
          - "Getting vaccinated is your patriotic duty as an American."
          - "United, our state can beat COVID-19. Let's finish this fight as one team."
          - "Join millions of your fellow Americans who have stepped up and rolled up their sleeves."
          - "Show your hometown pride and help our city reach its vaccination goal."
          - "I got vaccinated for my people, my culture and my tribe."
          - "Stand in solidarity with the frontline heroes who sacrificed for us."
          - "Union members have each other's backs, on the job and against the virus."
          - "Our veterans served this country, and now it is our turn to answer the call."
          - "Politicians betrayed us and sold out the people they were elected to represent."
          - "They are abandoning the police, nurses and troops who stood by us in the pandemic."
          - "Put America first. Our own citizens should get vaccines before we ship them abroad."
          - "We need every loyal patriot to stand with our movement today."
          - "Democrats must stick together and have the president's back."
          - "People who refuse the shot are letting down their teammates and their country."
          - "Our leaders sided with China against their own nation."
          - "Take one for the home team, and let's win this for our state."
        keywords:
          ["loyal*", "disloyal*", "betray*", "traitor*", "treason*", "patriot*", "unpatriotic",
           "solidarity", "unity", "unite", "stand united", "in this together", "come together",
           "came together", "stronger together", "pull together", "stick together", "do your part",
           "doing our part", "teammate*", "teamwork", "hometown", "sacrific*", "sold out",
           "sellout*", "abandon*", "turned their backs", "america first", "allegiance",
           "civic duty", "pride", "un-american", "for our community", "for your community",
           "for our country", "fellow americans", "their part", "one team", "step up", "stepped up",
           "we can do this", "together we"]

      - name: authority/subversion
        definition: >-
          Appeals to respect for leaders, experts, law and order, or attacks them as unfit or as
          defying the rules. If the complaint is that power takes away people's freedom, use
          liberty/oppression.
        examples:
          - "The CDC and the nation's top doctors recommend the vaccine. Listen to the experts."
          - "The governor is defying a court order and ignoring his own health officials. That's not leadership."
        phrases:
          - "Follow the guidance of the CDC and public health officials."
          - "Trust the doctors and scientists who recommend the COVID-19 vaccine."
          - "The FDA, the nation's highest authority on medicines, has approved the vaccine."
          - "The governor signed an executive order, and all agencies must comply."
          - "President Biden is showing the strong leadership we need to beat the pandemic."
          - "The administration has failed to lead and has lost control of the COVID crisis."
          - "Dr. Fauci misled Congress and should be removed from his post."
          - "The Supreme Court will rule on whether the vaccine order is lawful."
          - "Businesses that violate the health order will face fines and enforcement."
          - "The sheriff says he will defy the state and refuse to enforce COVID rules."
          - "Protesters disrupted the school board meeting and threatened health officials."
          - "Respect the law and obey the pandemic regulations."
          - "Service members must follow their commanders' orders to be vaccinated."
          - "Republican politicians are undermining medical experts and rejecting science."
          - "Lawmakers must use their oversight powers to hold the governor accountable."
          - "The surgeon general and state health director urge residents to heed their advice."
          - "Recall this incompetent governor and restore order to our state."
          - "Our elders and respected leaders have asked us to take the vaccine."
          - "Thank the president and the governor for their capable handling of the vaccine effort."
        keywords:
          ["authorit*", "obey*", "obedien*", "disobe*", "comply", "complian*", "noncomplian*",
           "defy", "defies", "defying", "defian*", "enforc*", "lawful", "unlawful", "lawless*",
           "illegal*", "law and order", "rule of law", "executive order*", "health order*",
           "court order*", "supreme court", "leadership", "guidance", "regulation*", "disrespect*",
           "tradition*", "command*", "rebel*", "riot*", "insurrection*", "undermin*", "subver*",
           "chaos", "incompeten*", "resign*", "impeach*", "oversight", "surgeon general",
           "follow the science", "trust the science", "listen to the experts", "trust the experts",
           "cdc recommends", "fauci", "court", "judge", "attorney general", "failed", "accountable",
           "lied"]

      - name: sanctity/degradation
        definition: >-
          Appeals to the sacred, or to the purity of body and soul, or expresses disgust at what
          defiles them. Fear of plain physical injury is care/harm; a claim to the right to choose
          is liberty/oppression.
        examples:
          - "God made my body, and I won't pollute it with their chemicals."
          - "Life is sacred. Our church sees the vaccine as a blessing, and we receive it with thanks."
        phrases:
          - "My body is a temple, and I will not defile it with this injection."
          - "Vaccines made with cells from aborted babies violate the sanctity of life."
          - "The vaccine is a blessing from God and an answer to prayer."
          - "Faith leaders say that vaccination honors the sacred gift of life."
          - "These shots are full of toxins and poison that contaminate your blood."
          - "Keep your body pure and rely on the natural immune system you were born with."
          - "Tampering with human DNA is unnatural. They are playing God."
          - "The vaccine is the mark of the beast and the work of the devil."
          - "The vaccine is halal and kosher, with no pork or forbidden ingredients."
          - "Is it a sin for Christians to take the COVID vaccine?"
          - "The Pope and the bishops say that the vaccine is morally permissible."
          - "Experimenting on innocent children like lab rats is sick and depraved."
          - "I refuse to pollute the body God gave me with man-made chemicals."
          - "Detox and cleanse your body with natural remedies."
          - "Our nation must repent and turn back to the Lord to be delivered from this plague."
          - "Cruel, disgusting animal experiments are an offense against nature."
        keywords:
          ["sacred", "sanctity", "holy", "unholy", "god", "godly", "ungodly", "divine", "bless*",
           "pray*", "faith", "soul", "souls", "sin", "sins", "sinful", "evil", "satan*", "devil",
           "demonic", "temple", "pure", "purity", "impure", "pureblood*", "unclean", "cleanse*",
           "dirty", "filth*", "disgust*", "contaminat*", "taint*", "pollut*", "toxic", "toxin*",
           "poison*", "unnatural", "defil*", "desecrat*", "deprav*", "degrad*", "immoral*",
           "abomination*", "aborted", "fetal", "halal", "kosher", "repent*", "biblical", "detox*",
           "pope", "bible", "pastor*", "jesus", "abortion*"]

      - name: liberty/oppression
        definition: >-
          Appeals to freedom, rights and personal choice, or condemns coercion and control.
          Criticism of leaders as unfit, with no stress on lost freedom, is authority/subversion.
        examples:
          - "Your body belongs to you, not the government. Stand up for freedom and stop forced vaccination."
          - "Vaccine passports are tyranny. Free people don't show papers to buy a sandwich."
        phrases:
          - "Vaccine mandates are an attack on our freedom and constitutional rights."
          - "Whether to get vaccinated is a personal choice, and no one should be forced."
          - "Stop the government overreach. Sign the petition against vaccine passports."
          - "No one should have to choose between a jab and a job."
          - "My body, my choice. Defend medical freedom and informed consent."
          - "Parents have the right to make health decisions for their own children."
          - "Biden's COVID orders are tyranny, and we will not comply."
          - "I am pro-vaccine but anti-mandate, and I will always fight for individual liberty."
          - "Lockdowns, forced masking and forced shots are about control."
          - "Your vaccination status is private, and the government has no business tracking it."
          - "Big Tech is censoring free speech about vaccines."
          - "Protect religious freedom and the right to refuse on grounds of conscience."
          - "Business owners should be free to operate without heavy-handed COVID restrictions."
          - "End the governor's emergency powers and give the people their liberties back."
          - "Vaccination is our ticket to freedom from lockdowns and restrictions."
          - "Your freedom to refuse a vaccine ends where my right to live freely begins."
          - "Workers are being coerced and bullied into an injection against their will."
          - "Join the rally to resist authoritarian mandates and keep our state free."
          - "The government has no right to order Americans to take a shot or be put out of work."
          - "I'm running to stop the radical left's lockdowns and mandates and to protect your freedoms."
        keywords:
          ["freedom*", "liberty", "liberties", "tyran*", "oppress*", "coerc*", "force", "forced",
           "forcing", "mandat*", "compulsory", "overreach*", "dictat*", "totalitarian*", "autonomy",
           "consent", "personal choice", "my choice", "right to choose", "right to refuse",
           "rights", "constitution*", "unconstitutional", "censor*", "free speech", "privacy",
           "surveillance", "passport*", "government control", "big government", "big brother",
           "power grab", "infring*", "trampl*", "bully*", "bullied", "draconian", "enslav*",
           "resist", "against their will", "hands off", "police state", "communis*", "fascis*",
           "fired", "lose their job*", "lose your job", "comply", "ultimatum*", "medical decision*",
           "personal decision*", "personal medical", "my body", "their body", "your body",
           "lockdown*", "ban", "door to door", "show * papers", "parental", "exemption*",
           "discharg*", "choice", "patriot*"]
        min_matches: 2

      - name: none
        definition: >-
          Informs or advertises without appealing to a moral value, as in schedules, figures and
          plain news. If the ad adds a reason such as protecting others, choose that foundation
          instead.
        examples:
          - "The vaccine clinic at the public library is open Tuesday from 10 to 4. Book online."
          - "The county reported 1,200 more doses given this week. See the full numbers."
        phrases:
          - "COVID-19 vaccine appointments are available. Click here to schedule."
          - "Walk-in vaccination clinic on Saturday from 9 a.m. to 1 p.m."
          - "Residents 12 and older are now eligible for the vaccine."
          - "Search our map for vaccine locations and opening hours."
          - "Here are the latest figures on coronavirus cases and vaccination rates."
          - "About 60 percent of the state's population has received one dose."
          - "Pfizer announced new results from its vaccine trial on Monday."
          - "Join our live virtual Q&A about the COVID-19 vaccines on Thursday evening."
          - "Read the answers to frequently asked questions about the vaccine."
          - "Subscribe to our newsletter for daily coronavirus news and updates."
          - "Take this short survey and tell us your opinion of the COVID vaccine."
          - "Show your vaccination card for a free drink or a chance to win a prize."
          - "How do mRNA vaccines work? Watch this short explainer."
          - "Booster shots are now in stock at participating pharmacies."
          - "The second dose is given three to four weeks after the first."
          - "Lost your vaccine card? Here is how to get a copy of your record."
          - "The county expects another shipment of doses next week."
          - "Listen to this week's podcast episode on vaccines, the economy and local news."
        keywords:
          ["appointment*", "walk in", "walk-in*", "clinic", "clinics", "eligib*", "locations",
           "schedule", "drive-thru", "drive through", "dashboard", "new cases", "officials said",
           "webinar", "newsletter", "subscribe", "what you need to know", "what to know"]
