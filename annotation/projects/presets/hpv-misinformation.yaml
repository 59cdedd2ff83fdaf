# The definitions, examples, phrases and keywords in this file are model-written. The label names
# are those of the HPV study, on false HPV vaccine information on Twitter. The texts under "false"
# are misinformation, written so that it can be recognized.
description: Whether a tweet gives true or false information about the HPV vaccine.
language: en
guidelines: >-
  Label the claim that the tweet puts forward, not its tone. A tweet that quotes a myth in order to
  correct it is true. A tweet that mixes accurate and false claims, or suggests a false one through
  a question or an anecdote, is false. Skip a tweet that makes no claim you can check.


  Go by current guidance from the WHO or your national health agency. In brief: the vaccine prevents
  infection with the HPV types that cause most cervical cancers and many anal, throat and genital
  cancers. It does not treat an existing infection or replace screening. A sore arm, headache, mild
  fever and fainting are known side effects, and severe allergic reactions are very rare. Large
  studies have not found that it causes infertility, autoimmune disease, autism or death. A report
  to a system such as VAERS does not by itself show that a vaccine caused the event.
questions:
  - name: veracity
    prompt: "Is what this tweet says about the HPV vaccine true or false?"
    kind: single
    labels:
      - name: "true"
        definition: >-
          Agrees with the medical evidence on HPV and its vaccine, including accurate accounts of
          side effects and limits. Unlike false, it mentions a myth only to correct it.
        examples:
          - "The HPV vaccine protects against the virus behind most cervical cancers. Ask about it at your child's 11-year checkup."
          - "Boys need the HPV shot too: the virus can cause throat, anal and penile cancers in men."
          - "Another large study finds no link between HPV vaccination and autoimmune disease."
        phrases:
          - "HPV vaccination is cancer prevention. Protect your kids before they are exposed to the virus."
          - "The HPV vaccine is recommended for girls and boys at age 11 or 12 and can be given from age 9"
          - "HPV causes nearly all cervical cancers, and vaccination can prevent most of them"
          - "Cervical cancer rates are almost 90% lower in women in England who were offered the HPV vaccine at 12 or 13"
          - "HPV infections, genital warts and precancers have dropped sharply since vaccination began"
          - "Men get HPV-related throat, anal and penile cancers, so vaccinate your sons too"
          - "Over 15 years of monitoring show that the HPV vaccine is safe and effective"
          - "Side effects of the HPV shot are usually mild and brief, such as a sore arm, headache or dizziness"
          - "Myth busted: research finds no evidence linking HPV vaccination to fertility problems"
          - "Large studies found no increased risk of autoimmune or neurological conditions after HPV vaccination"
          - "Studies show that vaccinated teens are no more likely to start having sex"
          - "You still need regular cervical screening, because the vaccine doesn't cover every HPV type"
          - "Missed it at school? Catch-up HPV vaccination is recommended through age 26"
          - "HPV is so common that most sexually active people will get it at some point"
          - "With high vaccine coverage and screening, Australia is on track to eliminate cervical cancer"
          - "HPV vaccine uptake is still too low, and a doctor's recommendation helps raise it"
          - "The HPV vaccine gives long-lasting protection and works best when given young"
          - "The HPV vaccine contains no live virus and cannot give you an infection"
        keywords:
          ["cancer prevention", "prevents cancer", "prevent cancer", "preventable",
           "protects against", "safe and effective", "no link", "no increased risk", "recommended",
           "screening", "catch-up", "uptake", "coverage", "eliminat*", "precancer*",
           "genital warts", "long-lasting", "debunk*", "vaccineswork"]

      - name: "false"
        definition: >-
          Makes or implies a claim that the evidence contradicts, such as that the vaccine causes
          serious chronic illness, does not work or is part of a cover-up. An accurate mention of a
          known side effect is true.
        examples:
          - "Gardasil has killed and paralyzed thousands of girls and Merck is covering it up."
          - "The HPV shot is sterilizing our daughters. Do your research before you let them near it!"
          - "This vaccine has never prevented a single cancer. It's a money-making scam."
        phrases:
          - "Gardasil is killing healthy young girls, just look at the deaths in VAERS"
          - "The HPV vaccine causes infertility and premature ovarian failure"
          - "My daughter was a healthy athlete until the HPV shot left her paralyzed in a wheelchair"
          - "Gardasil triggers autoimmune disease, seizures, POTS and chronic fatigue"
          - "Shocking truth: Gardasil actually gives you the very cancer it claims to stop"
          - "There is zero proof that Gardasil ever prevented a case of cancer, it's useless"
          - "Merck faked the safety trials and the CDC is covering up the injuries"
          - "The HPV jab is full of toxic aluminum and poison that damages the brain"
          - "Japan banned the HPV vaccine because it is so dangerous"
          - "The HPV shot is a depopulation plot by Bill Gates to sterilize girls"
          - "Gardasil is a license for promiscuity that pushes children into sex"
          - "HPV is harmless and doesn't cause cancer, the vaccine is a Big Pharma scam"
          - "The shot is far deadlier than the disease it claims to prevent"
          - "Gardasil was never properly tested, our children are the guinea pigs"
          - "Whistleblower doctor admits the HPV vaccine is the biggest medical scandal ever"
          - "Boys have no cervix, so the HPV vaccine does nothing for them"
          - "Gardasil is contaminated with viral DNA that infects you and causes autism"
          - "A healthy immune system and natural remedies cure HPV, so nobody needs the shot"
        keywords:
          ["vaccine injur*", "gardasil injur*", "gardasil kills", "vaccine damage*", "paralyz*",
           "paralys*", "wheelchair", "steriliz*", "sterilis*", "ovarian failure", "poison*",
           "toxic", "neurotox*", "cover up", "covering up", "coverup", "big pharma", "scam",
           "fraud*", "hoax", "depopulat*", "guinea pig*", "whistleblow*", "banned", "scandal",
           "do your research", "maimed"]
